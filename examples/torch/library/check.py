"""Compares the operator with PyTorch's, in eager mode and compiled: `check.py [DEVICE]`."""

import sys

import torch
from library_ops import leaky_relu
from torch.nn import functional

device = sys.argv[1] if sys.argv[1:] else "cpu"
torch.manual_seed(0)
compiled = torch.compile(lambda x: leaky_relu(x.T, 0.2), backend="aot_eager", fullgraph=True)
for shape in ((0, 3), (37, 129), (500, 777)):
    x = torch.randn(shape)
    torch.testing.assert_close(leaky_relu(x.to(device)).cpu(), functional.leaky_relu(x))
    torch.testing.assert_close(compiled(x.to(device)).cpu(), functional.leaky_relu(x.T, 0.2))
torch.library.opcheck(leaky_relu.default, (torch.randn(5, 7, device=device), 0.1))
