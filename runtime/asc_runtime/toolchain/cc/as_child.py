"""Runs `asc-cc` for a parent that may have found its packages through `sys.path` alone.

That is how rules_python starts a program. They come last, so that none hides a standard module.
"""

import os
import sys

if __name__ == "__main__":
    sys.path += filter(None, os.environ.get("ASC_PARENT_PATH", "").split(os.pathsep))
    from asc_runtime.toolchain.cc.__main__ import main

    sys.exit(main())
