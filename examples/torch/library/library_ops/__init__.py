"""Importing this registers `torch.ops.library_ops.leaky_relu`."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import torch

torch.ops.load_library(Path(__file__).with_name(f"custom_ops_lib{EXTENSION_SUFFIXES[0]}"))
leaky_relu = torch.ops.library_ops.leaky_relu
