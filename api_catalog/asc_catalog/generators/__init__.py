"""One module for each thing that is made from the catalog.

Each has `generate(catalog) -> Iterator[GeneratedFile]`.
"""
