"""Where the SDK's compiled parts are: the CPU model, its headers, and the driver's C library."""

from pathlib import Path

NATIVE = Path(__file__).absolute().with_name("native")
MODEL_LIBRARY = "libasc_model.so"


def not_built(missing: Path) -> str:
    """The cause and the cure, when a file of the model is not there."""
    return (
        f"the CPU model is not built: {missing} is missing. Install asc-sdk again, or run"
        " `make native` in its checkout."
    )
