"""Sphinx's command line, with its intermediate files kept out of the output."""

import sys
import tempfile

from sphinx.cmd.build import main

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as doctrees:
        sys.exit(main(["--doctree-dir", doctrees, *sys.argv[1:]]))
