"""Builds Ascend C into PyTorch extensions, and runs those that are built for the CPU model."""
