"""Lowers a Python kernel to ASC-IR.

Whatever is known at compile time is computed by Python itself, and stays a Python object. Whatever
depends on the kernel's arguments is an `IRValue`. `kernel.py` is the way in.
"""
