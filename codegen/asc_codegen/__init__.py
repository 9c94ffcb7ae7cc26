"""The back ends, which print ASC-IR in another language."""
