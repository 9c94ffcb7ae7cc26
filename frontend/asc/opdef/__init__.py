"""Operator definitions, and the versioned aclnn functions that are generated from them."""

from asc.opdef.builder import DYNAMIC, OPTIONAL, REQUIRED, AICoreConfig, OpDef
from asc.opdef.generation import check_compatible, generate
from asc.opdef.host_functions import Tiling
from asc.opdef.loading import load
from asc_codegen.aclnn.model import DefinitionError, DefinitionWarning

__all__ = [
    "DYNAMIC",
    "OPTIONAL",
    "REQUIRED",
    "AICoreConfig",
    "DefinitionError",
    "DefinitionWarning",
    "OpDef",
    "Tiling",
    "check_compatible",
    "generate",
    "load",
]
