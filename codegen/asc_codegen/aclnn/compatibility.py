"""Finds what a new definition would break for programs that call a released one."""

from collections.abc import Iterator, Sequence

from asc_codegen.aclnn.combinations import combinations
from asc_codegen.aclnn.model import Attribute, Chip, Operator, Port, Problem
from asc_codegen.aclnn.signatures import Api, Parameter, apis_of


def breaks(released: Sequence[Operator], proposed: Sequence[Operator]) -> list[Problem]:
    by_name = {each.name: each for each in proposed}
    problems: list[Problem] = []
    for old in released:
        if new := by_name.get(old.name):
            found = [*_members(old, new)] or [*_signatures(old, new)]
            problems += [*found, *_defaults(old, new)] or _support(old, new)
        else:
            cause = f"{old.name} is gone, and with it aclnn{old.name}. Keep it."
            problems.append(Problem(old.location, cause))
    return list(dict.fromkeys(problems))


def _members(old: Operator, new: Operator) -> Iterator[Problem]:
    unreleased = old.versions[-1] + 1
    for kind in ("input", "attribute", "output"):
        before, after = ({e.name: e for e in getattr(each, f"{kind}s")} for each in (old, new))
        for name in sorted(before.keys() - after.keys()):
            api = Api(old, before[name].version or 0).name
            cause = f"the {kind} '{name}' is gone, and {api} takes it. Keep it."
            yield Problem(before[name].location, cause)
        for name, member in after.items():
            api = Api(new, member.version or 0).name
            if name in before:
                yield from _kept(before[name], member)
            elif kind == "output":
                cause = f"the new output '{name}' changes {api}, and no Version can mend that."
                yield Problem(member.location, f"{cause} Define a new operator.")
            elif (member.version or 0) < unreleased:
                step = "Give it" if _is_optional(member) else "Make it optional, and give it"
                cause = f"the new {kind} '{name}' changes {api}GetWorkspaceSize, which is released."
                yield Problem(member.location, f"{cause} {step} Version({unreleased}).")


def _kept(old: Port | Attribute, new: Port | Attribute) -> Iterator[Problem]:
    if old.version != new.version:
        cure = f"Give it Version({old.version}) again." if old.version else "Give it none."
        was = f"in version {old.version}" if old.version else "in the base API"
        yield Problem(new.location, f"'{new.name}' was released {was}. {cure}")
    elif _is_optional(old) and not _is_optional(new):
        yield Problem(new.location, f"'{new.name}' was released as optional. Keep it so.")


def _is_optional(member: Port | Attribute) -> bool:
    return member.is_optional if isinstance(member, Attribute) else member.presence == "optional"


def _signatures(old: Operator, new: Operator) -> Iterator[Problem]:
    for api in apis_of(old):
        now = {each.name: each.parameters for each in Api(new, api.version).functions}
        for function in api.functions:
            if function.name not in now:
                cause = f"{function.name} is gone. Keep the ValueDepend that gave it."
                yield Problem(new.location, cause)
                continue
            for before, after in zip(function.parameters, now[function.name], strict=True):
                if (before.member.name, before.type) != (after.member.name, after.type):
                    cause = f"{function.name} would take `{after}` where it takes `{before}`."
                    yield Problem(after.member.location, f"{cause} {_cure(old, before, after)}")
                    return


def _cure(old: Operator, before: Parameter, after: Parameter) -> str:
    if before.member.name != after.member.name:
        return "Declare them in the released order."
    version = old.versions[-1] + 1
    return f"Keep its type, and add the new one under another name with Version({version})."


def _defaults(old: Operator, new: Operator) -> Iterator[Problem]:
    released = {each.name: each for each in old.attributes if each.is_optional}
    for each in new.attributes:
        before = released.get(each.name)
        # As text, a NaN equals itself, and the two zeros differ.
        if before and before.type == each.type and repr(before.default) != repr(each.default):
            yield Problem(
                each.location,
                f"the default of '{each.name}' was released as {before.default!r}, and is"
                f" {each.default!r}. Keep it, and add an attribute with"
                f" Version({old.versions[-1] + 1}) for the new one.",
            )


def _support(old: Operator, new: Operator) -> Iterator[Problem]:
    chips = {each.name: each for each in new.chips}
    for chip in old.chips:
        if chip.name not in chips:
            yield Problem(new.location, f"{new.name} was released for {chip.name}. Keep that chip.")
            continue
        offered = _offers(chips[chip.name], old)
        for lost in (each for each in _offers(chip, old) if each not in offered):
            cause = f"{new.name} was released for {lost}. Keep that combination in its lists."
            yield Problem(new.location, cause)
            return


def _offers(chip: Chip, released: Operator) -> dict[str, None]:
    """Each combination, as far as the released inputs and outputs go."""
    known = {each.name for each in (*released.inputs, *released.outputs)}
    ports = [*chip.inputs, *chip.outputs]
    return dict.fromkeys(
        ", ".join(
            f"{port.name}: {each.dtype} {each.format}"
            for port, each in zip(ports, row, strict=True)
            if port.name in known
        )
        for row in combinations(chip)
    )
