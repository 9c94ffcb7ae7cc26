"""The catalog of Ascend C: its schema, its loader, and the generators that it drives.

Only `scalars`, `types`, `kinds` and `chips` are used at run time, so nothing is imported here.
"""
