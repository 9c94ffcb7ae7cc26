"""The SDK's version, whether it is installed or runs from a checkout."""

from pathlib import Path

_NAME = "asc-sdk"


def sdk_version() -> str:
    # These are slow to import.
    import importlib.metadata
    import tomllib

    try:
        return importlib.metadata.version(_NAME)
    except importlib.metadata.PackageNotFoundError:
        project = Path(__file__).resolve().parents[2] / "pyproject.toml"
    if not project.is_file():
        return "of an unknown version"
    return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])


def version_line(command: str) -> str:
    """What `--version` prints."""
    return f"{command} ({_NAME}) {sdk_version()}"
