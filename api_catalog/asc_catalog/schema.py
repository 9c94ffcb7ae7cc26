"""What may be written in a catalog file. `docs/catalog.md` says what each key means."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, ValidationError, model_validator

from asc_catalog import documents
from asc_catalog.errors import CatalogError, Location, suggest, unread_version

FORMAT_VERSION = 1

Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
MethodName = Annotated[str, Field(pattern=r"^([A-Za-z_][A-Za-z0-9_]*|operator(\[\]|\(\)))$")]
QualifiedName = Annotated[str, Field(pattern=r"^(\w+::)?([A-Za-z_]\w*|operator[^\w\s]+)$")]
Namespace = Annotated[str, Field(pattern=r"^(\w+(::\w+)*)?$")]
Text = Annotated[str, Field(min_length=1)]
Memory = Literal["GM", "UB", "L1", "L0A", "L0B", "L0C", "BT", "FB"]
Pipe = Literal["S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX"]
Need = Literal["cube", "vector", "signals"]
FunctionKind = Literal["aicore", "simd", "simt"]
HeaderName = Annotated[str, Field(pattern=r"^[\w/]+\.h$")]
FieldValues = dict[Identifier, bool | int | Identifier]
Range = Annotated[list[int], Field(min_length=2, max_length=2)]


class Spec(BaseModel):
    """A mapping in a catalog file. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    source: InstanceOf[documents.Mapping] = Field(repr=False)

    @model_validator(mode="before")
    @classmethod
    def _remember_source(cls, data: object) -> object:
        return {**data, "source": data} if isinstance(data, documents.Mapping) else data

    @property
    def location(self) -> Location:
        return self.source.location

    def at(self, key: str) -> Location:
        """The place of one key, or of the mapping if it lacks that key."""
        return self.source.locations.get(key, self.location)

    @classmethod
    def read(cls, path: Path, prepare: Callable[[documents.Mapping], None] | None = None) -> Self:
        """Reads and checks a whole file, which `prepare` may first rewrite."""
        document = documents.read_document(path)
        if document.get("version") != FORMAT_VERSION:
            raise CatalogError(
                document.locations.get("version", document.location),
                f"the file {unread_version(document.get('version'), FORMAT_VERSION)}",
            )
        if prepare:
            prepare(document)
        try:
            return cls.model_validate(document)
        except ValidationError as error:
            raise _explain(error, document) from None


class ParamSpec(Spec):
    name: Identifier | None = None
    python: Identifier | None = None
    type: str | None = None
    kind: str | None = None
    default: Any = None
    python_default: Any = None
    range: Range | None = None
    access: Literal["read", "write", "update"] | None = None
    memory: list[Memory] | None = None
    reference: bool | None = None
    output: bool | None = None
    updated: bool | None = None
    mutated: bool | None = None
    pointer: bool | None = None
    copied: bool | None = None
    cast: Text | None = None
    keyword: bool | None = None
    element: Identifier | None = None
    field: Identifier | None = None
    length_of: Identifier | None = None
    size_of: Identifier | None = None
    least_length: int | Identifier | None = None
    aliases: list[Identifier] | None = None
    doc: Text | None = None


class ResultSpec(Spec):
    type: str
    python: str | None = None
    range: Range | None = None
    pointer: bool = False
    cast: bool = False
    loops: bool = False
    doc: Text | None = None


class CallSpec(Spec):
    """What may be said of one overload, or at once of all that a form or an entry has."""

    params: dict[Identifier, ParamSpec] = {}
    template: list[Identifier] | None = None
    args: list[Identifier] | None = None
    optional: list[Text] | None = None
    supplied: list[Identifier] | None = None
    returns: ResultSpec | None = None
    pipe: Pipe | None = None
    chips: list[str | int] | None = None
    dtypes: dict[str, list[str]] | None = None
    dtype_columns: list[Identifier] | None = None
    lanes: str | None = None
    footprints: dict[Identifier, str] | None = None
    claims: bool | None = None
    scratch: str | None = None
    requires: dict[Text, Text] | None = None
    apart: bool | None = None
    reserves: list[str | int] | None = None
    model_lacks: list[str] | None = None
    model: Annotated[str, Field(pattern=r"^\w+(::\w+)+(\([\w:, ]*\))?$")] | None = None
    mutates: list[Identifier] | None = None
    effect: Literal["none", "reads", "writes"] | None = None
    declared: Text | None = None
    cpp_only: bool | None = None
    needs: list[Need] | None = None
    called_from: list[FunctionKind] | None = None
    computes: Text | None = None
    overloaded: bool | None = None
    with_sync: bool | None = None
    twin: QualifiedName | None = None
    declared_in: HeaderName | None = None
    as_void: list[str] | None = None


class OverloadSpec(CallSpec):
    like: str | None = None
    python: list[Identifier] | None = None
    doc: Text | None = None


class FormSpec(CallSpec):
    like: str | None = None
    overloads: dict[Identifier, OverloadSpec | None] = {}


class FunctionSpec(CallSpec):
    description: Text
    formula: Text | None = None
    constraints: list[Text] = []
    header: str | None = None
    python: Identifier | None = None
    aliases: list[Identifier] = []
    namespace: Namespace | None = None
    scope: Identifier | None = None
    cpu_debug: bool = False
    expression: Text | None = None
    macro: bool = False
    by_hand: bool = False
    builds: FieldValues | None = None
    form: str | None = None
    overloads: dict[Identifier, OverloadSpec | None] = {}


class StructSpec(Spec):
    description: Text
    header: str | None = None
    aliases: list[Identifier] = []
    namespace: Namespace | None = None
    compile_time: bool = False
    as_type: bool | Identifier = False
    tiling: bool = False
    plain: bool = False
    spelled: Identifier | None = None
    by_hand: bool = False
    chips: list[str | int] | None = None
    template: list[Identifier] = []
    params: dict[Identifier, ParamSpec] = {}
    fields: dict[Identifier, ParamSpec] = {}
    constructors: dict[Identifier, OverloadSpec] = {}
    methods: dict[MethodName, FunctionSpec] = {}


class ClassSpec(StructSpec):
    base: Identifier | None = None
    python_base: Identifier | None = None
    made_by: Identifier | None = None
    include: HeaderName | None = None
    cube_only_macro: Identifier | None = None
    cpp_template: list[str] = []
    declared_as: list[Identifier] = []
    copyable: bool = False
    static: bool = False
    requires: dict[Text, Text] = {}
    model: Annotated[str, Field(pattern=r"^\w+(\(.*\))?$")] | None = None


class MemberSpec(Spec):
    value: int
    doc: Text | None = None
    needs: list[Need] = []


class EnumSpec(Spec):
    description: Text
    header: str | None = None
    python: Identifier | None = None
    cpp: Identifier | None = None
    prefix: Identifier | None = None
    scoped: bool = True
    tags: bool = False
    namespace: Namespace | None = None
    members: dict[Identifier, int | MemberSpec]


class ConstantSpec(Spec):
    type: str
    value: int | list[bool | int | Identifier] | FieldValues
    description: Text


class HandwrittenSpec(Spec):
    description: Text
    declared: Annotated[list[Text], Field(min_length=1)]
    python: Text | None = None
    chips: list[str | int] | None = None
    model: HeaderName | None = None


class FamilySpec(Spec):
    version: int
    title: Text
    description: Text
    header: Text
    example: Identifier | None = None
    params: dict[Identifier, ParamSpec] = {}
    forms: dict[Identifier, FormSpec] = {}
    functions: dict[Identifier, FunctionSpec] = {}
    structs: dict[Identifier, StructSpec] = {}
    classes: dict[Identifier, ClassSpec] = {}
    enums: dict[Identifier, EnumSpec] = {}
    constants: dict[Identifier, ConstantSpec] = {}
    handwritten: dict[QualifiedName, HandwrittenSpec] = {}


class LayerSpec(Spec):
    version: int
    title: Text
    namespace: Namespace
    module: Annotated[str, Field(pattern=r"^asc(\.\w+)?$")]
    on_demand: bool = False
    include: HeaderName | None = None
    prefix: Identifier | None = None
    model_includes: list[HeaderName] = []
    library_includes: list[HeaderName] = []
    uses: list[Identifier] = []
    defaults: FormSpec | None = None
    variants: dict[Identifier, Any] = {}
    dtype_sets: dict[Identifier, list[str]] = {}
    params: dict[Identifier, ParamSpec] = {}


class OmissionSpec(Spec):
    reason: Text
    layer: Identifier | None = None
    names: Annotated[list[Text], Field(min_length=1)]


class OmissionsSpec(Spec):
    version: int
    omissions: list[OmissionSpec]


Rate = Annotated[float, Field(gt=0)]
RatePair = Annotated[list[Rate], Field(min_length=2, max_length=2)]


class VectorRateSpec(Spec):
    cycles: RatePair
    apis: list[Identifier]


class RatesSpec(Spec):
    like: str | None = None
    clock: Rate | None = None
    hbm: Rate | None = None
    l2: Rate | None = None
    l2_capacity: Rate | None = None
    l2_line: Rate | None = None
    launch_us: Rate | None = None
    latencies: dict[Literal["global", "vector", "scalar"], Rate] = {}
    paths: dict[Memory, RatePair] = {}
    fixpipe: RatePair | None = None
    cube: dict[Literal["b4", "b8", "b16", "b32", "hf32"], Rate] = {}
    vector: list[VectorRateSpec] = []


class ArchitectureSpec(Spec):
    title: Text
    npu_arch: Text
    aicore_archs: dict[Literal["cube", "vector"], str]
    memories: dict[Memory, int]
    system_workspace: int
    split_cores: bool
    rates: RatesSpec | None = None


class SocSpec(Spec):
    architecture: str
    cube_cores: int
    vector_cores: int


class ChipsSpec(Spec):
    version: int
    architectures: dict[str, ArchitectureSpec]
    alignments: dict[Memory, int]
    default: str
    socs: dict[str, SocSpec]


_S = TypeVar("_S", bound=Spec)


def _all_keys(spec: type[_S]) -> set[str]:
    return set(spec.model_fields).union(*map(_all_keys, spec.__subclasses__())) - {"source"}


def _explain(error: ValidationError, document: documents.Mapping) -> CatalogError:
    """Turns pydantic's first complaint into a message with a line."""
    # A mistyped key also shows as a missing one, and the mistyped one is the cause.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    node: Any = document
    location, path = document.location, []
    for step in fault["loc"]:
        if isinstance(node, documents.Mapping) and step in node:
            location, node = node.locations[str(step)], node[str(step)]
            path.append(str(step))
        elif isinstance(node, list) and isinstance(step, int):
            node = node[step]
            location = node.location if isinstance(node, documents.Mapping) else location
    key, where = str(fault["loc"][-1]), ".".join(path) or "the file"
    if fault["type"] == "extra_forbidden":
        others = _all_keys(Spec) - {key}
        return CatalogError(location, f"{where}: '{key}' is no key here. {suggest(key, others)}")
    if fault["type"] == "missing":
        return CatalogError(location, f"{where} needs the key '{key}'.")
    wanted = "Input should be a mapping" if fault["type"] == "model_type" else fault["msg"]
    return CatalogError(location, f"{where}: {wanted}, not {fault['input']!r:.60}.")
