"""Writes requirements/*.txt from pyproject.toml, with the newest versions that fit together."""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = ("docs", "lint", "test")


def resolve(requirements: Iterable[str]) -> dict[str, str]:
    """The version of each package that pip would install for `requirements`."""
    options = ["--dry-run", "--ignore-installed", "--quiet", "--report=-"]
    report = subprocess.check_output(
        [sys.executable, "-m", "pip", "install", *options, *requirements]
    )
    packages = (item["metadata"] for item in json.loads(report)["install"])
    return {package["name"].lower(): package["version"] for package in packages}


def write(name: str, versions: dict[str, str]) -> None:
    pins = "".join(f"{package}=={version}\n" for package, version in sorted(versions.items()))
    text = f"# Written by `make lock` from pyproject.toml.\n{pins}"
    (ROOT / "requirements" / f"{name}.txt").write_text(text, encoding="utf-8")


def main() -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    base = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    extras = {name: settings["project"]["optional-dependencies"][name] for name in EXTRAS}
    versions = resolve([*base, *(each for extra in extras.values() for each in extra)])

    run = resolve(base).keys()
    write("run", {package: versions[package] for package in run})
    for name, extra in extras.items():
        write(name, {package: versions[package] for package in resolve(extra).keys() - run})


if __name__ == "__main__":
    main()
