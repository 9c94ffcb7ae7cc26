"""Takes the operator Scale through two releases. A program built for the first runs with both."""

import subprocess
import tempfile
from pathlib import Path

from asc import opdef, toolchain

HERE = Path(__file__).absolute().parent


def main(folder: Path) -> None:
    library, program = folder / "libscale.so", folder / "caller"
    first, second = (opdef.load(HERE / f"release_{each}.py") for each in (1, 2))

    print("1. Release the operator: asc opgen release_1.py -o first --library libscale.so")
    opdef.generate(first, folder / "first", library=library)
    model = toolchain.ModelBackend.find().root
    command = ["cc", str(HERE / "caller.c"), f"-I{folder / 'first'}", f"-I{model / 'include'}"]
    command += [str(library), str(model / "libasc_model.so"), f"-Wl,-rpath,{folder}:{model}"]
    subprocess.run([*command, "-o", str(program)], check=True)
    print(subprocess.check_output([program], text=True))

    print("2. Add a parameter carelessly: asc opgen --check-compatible OLD NEW")
    (careless,) = opdef.load(HERE / "release_1.py")
    careless.attr("factor").attr_type(opdef.OPTIONAL).float(2.0)
    try:
        opdef.check_compatible(first, careless)
    except opdef.DefinitionError as error:
        print(error, end="\n\n")
    else:
        raise SystemExit("The break has gone unseen.")

    print("3. Add it with a version, and replace the library. The program is not built again.")
    opdef.check_compatible(first, second)
    files = opdef.generate(second, folder / "second", library=library)
    print(*(each.name for each in files if each.match("aclnn_*.h")))
    print(subprocess.check_output([program], text=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
