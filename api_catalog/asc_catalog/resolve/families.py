"""Resolves the entries of one family file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from asc_catalog import documents, model
from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.naming import python_name, snake_case
from asc_catalog.resolve.dtypes import resolve_chips
from asc_catalog.resolve.overloads import resolve_overload, with_shorter
from asc_catalog.resolve.params import resolve_param
from asc_catalog.resolve.scope import Merged, Scope
from asc_catalog.schema import (
    CallSpec,
    ClassSpec,
    ConstantSpec,
    EnumSpec,
    FamilySpec,
    FieldValues,
    FormSpec,
    FunctionSpec,
    HandwrittenSpec,
    OverloadSpec,
    StructSpec,
)

_OPERATORS = {"operator[]": "subscript", "operator()": "element"}

Forms = Mapping[str, tuple[FormSpec, FamilySpec]]
"""The forms of a layer, each with the file that defines it."""


@dataclass(frozen=True)
class FamilyResolver:
    spec: FamilySpec
    forms: Forms
    layer_scope: Scope

    @property
    def namespace(self) -> str:
        return self.layer_scope.layer.namespace

    @property
    def _op_prefix(self) -> str:
        """Layers may have functions of one name, as `asc.exp` and `asc.adv.exp` are."""
        submodule = self.layer_scope.layer.module.partition(".")[2]
        return f"{submodule}." if submodule else ""

    @property
    def _defaults(self) -> list[FormSpec]:
        defaults = self.layer_scope.layer.defaults
        return [defaults] if defaults else []

    def _python_word(self, name: str) -> str:
        """Python would mangle a name with two leading underscores inside a class."""
        layer = self.layer_scope.layer
        return python_name(name.lstrip("_").removeprefix(layer.prefix or ""))

    def resolve(self, layer: str, name: str) -> model.Family:
        spec = self.spec
        return model.Family(
            layer=layer,
            name=name,
            title=spec.title,
            description=spec.description,
            example=(spec.example, spec.at("example")) if spec.example else None,
            functions=tuple(
                each
                for item in spec.functions.items()
                for function in self._spellings(*item)
                for each in self._with_sync(function)
            ),
            classes=tuple(self._class(*item) for item in (spec.structs | spec.classes).items()),
            enums=tuple(self._enum(*item) for item in spec.enums.items()),
            constants=tuple(self._constant(*item) for item in spec.constants.items()),
            handwritten=tuple(self._handwritten(*item) for item in spec.handwritten.items()),
        )

    def _constant(self, name: str, spec: ConstantSpec) -> model.Constant:
        type_ = self.layer_scope.type(spec.type, spec.at("type"))
        given = spec.value
        if isinstance(given, dict):
            given = list(self._fields(spec.type, given, spec.at("value")))
        value = tuple(given) if isinstance(given, list) else given
        return model.Constant(name, type_, value, spec.description, spec.location)

    def _fields(self, struct: str, given: FieldValues, at: Location) -> tuple[int | str, ...]:
        """All the fields of a struct: those that are given, and the defaults of the others."""
        if struct not in self.layer_scope.classes:
            raise CatalogError(at, "only a struct has fields. Name one as the type.")
        fields = self.layer_scope.classes[struct].fields
        for name in given.keys() - fields.keys():
            raise unknown(at, "field", name, fields)
        return tuple(given.get(name, each.default) for name, each in fields.items())

    def _handwritten(self, name: str, spec: HandwrittenSpec) -> model.Handwritten:
        return model.Handwritten(
            name=name,
            description=spec.description,
            declared=tuple(spec.declared),
            python=spec.python,
            chips=resolve_chips(Merged([*self._defaults, spec]), {}, self.layer_scope),
            model=spec.model,
            location=spec.location,
        )

    def _spellings(
        self, name: str, spec: FunctionSpec, owner: str | None = None
    ) -> Iterator[model.Function]:
        """The function under its own name, then under each alias."""
        forms = self._form_chain(spec.form, spec.at("form"))
        scope = self.layer_scope.within(*(file.params for _, file in forms), self.spec.params)
        template: tuple[model.Param, ...] = ()
        if owner:
            scope = scope.within(scope.classes[owner].params)
            template = self._class_template(scope.classes[owner], scope)
            elements = [each.element for each in template if each.element]
            template += tuple(
                resolve_param(e, scope, spec.location, template=True) for e in elements
            )
        stacks = _overload_stacks([*self._defaults, *(form for form, _ in forms), spec])
        namespace = self.namespace if spec.namespace is None else spec.namespace
        result = Merged([*(form for form, _ in forms), spec]).get("returns")
        built = result.type if result else ""
        builds = self._fields(built, spec.builds, spec.at("builds")) if spec.builds else None
        declarer = self.spec.classes.get(owner or "")
        for spelling in (name, *spec.aliases):
            is_alias = spelling != name
            word = _OPERATORS.get(spelling) or self._python_word(spelling)
            python = spec.python if spec.python and not is_alias else word
            stem = _OPERATORS.get(spelling) or python.strip("_")
            stem = f"{self._class_stem(owner)}.{stem}" if owner else self._op_prefix + stem
            yield model.Function(
                name=spelling,
                python_name=python,
                owner=owner,
                namespace=model.qualified(namespace, spec.scope) if spec.scope else namespace,
                header=spec.header or (declarer and declarer.header) or self.spec.header,
                description=spec.description,
                formula=spec.formula,
                constraints=tuple(spec.constraints),
                overloads=tuple(
                    overload
                    for key, levels in stacks.items()
                    for overload in with_shorter(
                        resolve_overload(
                            key, _op(stem, key), levels, scope, class_template=template
                        )
                    )
                ),
                alias_of=name if is_alias else None,
                expression=spec.expression,
                macro=spec.macro,
                builds=builds,
                location=spec.location,
                scope=spec.scope,
                cpu_debug=spec.cpu_debug,
                by_hand=spec.by_hand,
            )

    def _with_sync(self, function: model.Function) -> Iterator[model.Function]:
        """The function, and then its `_sync` form if it has one."""
        yield function
        name = f"{function.name}_sync"
        python = self._python_word(name)
        if overloads := tuple(
            replace(each, op=_op(self._op_prefix + python, each.key), with_sync=False, syncs=each)
            for each in function.overloads
            if each.with_sync
        ):
            description = f"{function.description} Then it waits until every pipe has finished."
            yield replace(
                function,
                name=name,
                python_name=python,
                description=description,
                overloads=overloads,
            )

    def _class_stem(self, name: str) -> str:
        """The ops of an `on_demand` layer all start with its name, which leads to its tables."""
        return self._op_prefix * self.layer_scope.layer.on_demand + snake_case(name)

    def _form_chain(self, name: str | None, at: Location) -> list[tuple[FormSpec, FamilySpec]]:
        """A form after the forms that it is like."""
        names: list[str] = []
        while name is not None:
            if name not in self.forms:
                raise unknown(at, "form", name, self.forms)
            if name in names:
                raise CatalogError(at, f"the form '{name}' is like itself.")
            names.append(name)
            form = self.forms[name][0]
            name, at = form.like, form.at("like")
        return [self.forms[each] for each in reversed(names)]

    @staticmethod
    def _class_template(spec: StructSpec, scope: Scope) -> tuple[model.Param, ...]:
        at = spec.at("template")
        return tuple(resolve_param(each, scope, at, template=True) for each in spec.template)

    def _class(self, name: str, spec: StructSpec) -> model.Class:
        scope = self.layer_scope.within(self.spec.params, spec.params)
        template = self._class_template(spec, scope)
        # A field that has a type takes nothing from a parameter of the same name.
        typed = {key: each for key, each in spec.fields.items() if each.type}
        field_scope = scope.without(typed).within(spec.fields)
        as_class = spec if isinstance(spec, ClassSpec) else None
        if as_class and as_class.base and as_class.base not in scope.classes:
            raise unknown(spec.at("base"), "class", as_class.base, scope.classes)
        constructors = {} if spec.tiling else spec.constructors or {"": _field_constructor(spec)}
        if spec.plain:
            constructors = {
                key: each.model_copy(update={"args": [], "python": each.args})
                for key, each in constructors.items()
            }
        own = {"requires": as_class.requires} if as_class else {"effect": "none"}
        chips = {"chips": spec.chips} if spec.chips else {}
        common = [*self._defaults, _overload(spec, pipe=None, **chips, **own)]
        namespace = self.namespace if spec.namespace is None else spec.namespace
        return model.Class(
            name=name,
            mnemonic=snake_case(name),
            namespace=model.qualified(namespace, "tiling") if spec.tiling else namespace,
            header=spec.header or self.spec.header,
            description=spec.description,
            aliases=tuple(spec.aliases),
            is_struct=as_class is None,
            compile_time=spec.compile_time,
            is_tiling=spec.tiling,
            copyable=as_class.copyable if as_class else True,
            static=as_class.static if as_class else False,
            base=as_class.base if as_class else None,
            python_base=as_class.python_base if as_class else None,
            model=as_class.model if as_class else None,
            template=template,
            fields=tuple(
                resolve_param(each, field_scope, spec.location, template=False)
                for each in spec.fields
            ),
            constructors=tuple(
                resolve_overload(
                    key,
                    _op(self._class_stem(name), key),
                    [*common, *_like_chain(key, {k: [one] for k, one in constructors.items()})],
                    field_scope,
                    class_template=template,
                    constructs=True,
                )
                for key in constructors
            ),
            methods=tuple(
                method for item in spec.methods.items() for method in self._spellings(*item, name)
            ),
            location=spec.location,
            as_type=name if spec.as_type is True else spec.as_type or None,
            is_plain=spec.plain,
            include=as_class.include if as_class else None,
            cpp_template=tuple(as_class.cpp_template) if as_class else (),
            cube_only_macro=as_class.cube_only_macro if as_class else None,
            declared_as=tuple(as_class.declared_as) if as_class else (),
            by_hand=spec.by_hand,
            made_by=as_class.made_by if as_class else None,
            spelled=spec.spelled,
        )

    def _enum(self, name: str, spec: EnumSpec) -> model.Enum:
        return model.Enum(
            name=name,
            python_name=spec.python or name,
            cpp_name=spec.cpp or name,
            prefix=spec.prefix or "",
            namespace=self.namespace if spec.namespace is None else spec.namespace,
            scoped=spec.scoped,
            tags=spec.tags,
            header=spec.header or self.spec.header,
            description=spec.description,
            members=tuple(
                model.Member(member, each, "")
                if isinstance(each, int)
                else model.Member(member, each.value, each.doc or "", tuple(each.needs))
                for member, each in spec.members.items()
            ),
            location=spec.location,
        )


def _op(stem: str, key: str) -> str:
    return f"{stem}_{key}" if key else stem


def _field_constructor(spec: StructSpec) -> OverloadSpec:
    """The constructor that takes every field, in order."""
    return _overload(spec, args=list(spec.fields))


def _overload(spec: StructSpec, **keys: object) -> OverloadSpec:
    written = documents.Mapping(spec.location)
    written.update(keys)
    return OverloadSpec.model_validate(written)


def _overload_stacks(outer: Sequence[FormSpec | FunctionSpec]) -> dict[str, list[CallSpec]]:
    """For each overload, every mapping that speaks of it, the outermost first."""
    written: dict[str, list[OverloadSpec]] = {}
    removed = set()
    for level in outer:
        for key, overload in level.overloads.items():
            if overload is not None:
                written.setdefault(key, []).append(overload)
                removed.discard(key)
            elif key in written:
                removed.add(key)
            else:
                raise unknown(level.at("overloads"), "overload", key, written)
    if not written:
        return {"": list(outer)}
    return {key: [*outer, *_like_chain(key, written)] for key in written if key not in removed}


def _like_chain(key: str, written: Mapping[str, list[OverloadSpec]]) -> list[OverloadSpec]:
    """An overload's mappings, after those of the overloads that it is like."""
    keys = [key]
    while giver := next((each for each in reversed(written[keys[0]]) if each.like), None):
        if giver.like not in written:
            raise unknown(giver.at("like"), "overload", str(giver.like), written)
        if giver.like in keys:
            raise CatalogError(giver.at("like"), f"the overload '{key}' is like itself.")
        keys.insert(0, str(giver.like))
    return [spec for each in keys for spec in written[each]]
