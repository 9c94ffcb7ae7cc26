"""The catalog of Ascend C: its schema, its loader, and the generators that it drives.

Compiling a kernel needs only a few small modules, such as `scalars`, so nothing is imported here.
"""
