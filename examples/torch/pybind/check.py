"""Compares the extension with PyTorch: `check.py [DEVICE]`."""

import sys

import torch

# isort: split
import pybind_ops  # After torch, whose libraries it needs.

device = sys.argv[1] if sys.argv[1:] else "cpu"
torch.manual_seed(0)
for dtype in (torch.float16, torch.float32):
    for shape in ((0,), (1,), (37, 129), (500, 777)):
        x, y = torch.randn(2, *shape).to(dtype)
        torch.testing.assert_close(pybind_ops.add(x.to(device), y.to(device)).cpu(), x + y)
