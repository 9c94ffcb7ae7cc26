"""The ops of the dialect: those of the catalog's APIs, and those that Python's own syntax needs."""
