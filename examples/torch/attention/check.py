"""Compares the operator with PyTorch's attention: `check.py [DEVICE]`."""

import sys
from pathlib import Path

import torch
from torch.nn.functional import scaled_dot_product_attention

torch.ops.load_library(Path(__file__).with_name("attention_ops.so"))
device = sys.argv[1] if sys.argv[1:] else "cpu"
torch.manual_seed(0)
for heads, queries, keys, width in ((1, 1, 7, 16), (3, 50, 130, 40), (30, 64, 256, 64)):
    q, k, v = (torch.randn(heads, length, width).half() for length in (queries, keys, keys))
    found = torch.ops.attention_ops.attention(q.to(device), k.to(device), v.to(device))
    expected = scaled_dot_product_attention(q.float(), k.float(), v.float())
    torch.testing.assert_close(found.cpu().float(), expected, rtol=2e-3, atol=2e-3)
