"""Builds Ascend C text into binaries, and launches them. It knows no AST and no IR."""
