"""Compares the operators with PyTorch's: `check.py [DEVICE]`."""

import sys
from pathlib import Path

import torch

torch.ops.load_library(Path(__file__).with_name("activations.so"))
device = sys.argv[1] if sys.argv[1:] else "cpu"
torch.manual_seed(0)
for shape in ((0,), (37, 129), (500, 777)):
    x = torch.randn(shape)
    torch.testing.assert_close(torch.ops.activations.sigmoid(x.to(device)).cpu(), x.sigmoid())
    torch.testing.assert_close(torch.ops.activations.square(x.to(device)).cpu(), x * x)
