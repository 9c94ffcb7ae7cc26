"""The module that pyasc defines the tiling classes in."""

from asc.lib.host import *  # noqa: F403
