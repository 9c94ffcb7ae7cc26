"""The error of a back end."""


class EmitError(Exception):
    """The IR is valid, but the target language cannot express it."""
