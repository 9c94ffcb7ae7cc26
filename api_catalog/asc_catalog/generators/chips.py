"""Makes the table of chips, and the copy of the catalog that `asc catalog` reads."""

from collections.abc import Iterator

from asc_catalog.model import Catalog
from asc_catalog.rendering import GeneratedFile, render

_FOLDER = "api_catalog/asc_catalog/generated"


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    yield render(f"{_FOLDER}/__init__.py", "package.py.j2")
    yield render(f"{_FOLDER}/socs.py", "socs.py.j2", chips=catalog.chips)
    platforms = "frontend/asc/language/generated/platforms.py"
    yield render(platforms, "platforms.py.j2", chips=catalog.chips)
    for path in [
        *sorted(catalog.root.glob("*.yaml")),
        *sorted(catalog.root.glob("apis/*/*.yaml")),
        *sorted(catalog.root.glob("host_tiling/*.yaml")),
    ]:
        content = path.read_bytes()
        encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
        copy = f"{_FOLDER}/source/{path.relative_to(catalog.root).as_posix()}"
        yield GeneratedFile(copy, content.decode(encoding))
