"""Shapes as components and constraints, read from the XML form of Wolin's thesis (figure 60)."""

from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from algorithms.errors import InputError
from algorithms.grammar.constraints import CONSTRAINTS, Rule
from algorithms.grammar.parts import BUILT_IN_KINDS

MAX_BYTES = 64 * 1024
MAX_COMPONENTS = 12
MAX_CONSTRAINTS = 64
MAX_NAME = 64

_CONSTRAINT_NAMES = {name.lower(): name for name in CONSTRAINTS}


@dataclass(frozen=True)
class Constraint:
    rule: Rule
    components: tuple[int, ...]  # places among the definition's components


@dataclass(frozen=True)
class Definition:
    name: str
    description: str
    components: tuple[str, ...]  # the kind of each
    constraints: tuple[Constraint, ...]

    @property
    def kind(self) -> str:
        """The name as other definitions refer to it, whatever its case."""
        return self.name.lower()


def parse(text: str | bytes, source: str) -> Definition:
    if len(text) > MAX_BYTES:
        raise InputError("too_large", f"{source} is longer than {MAX_BYTES // 1024} KiB")
    try:
        # Pasted text often starts with a blank line, which XML forbids before its declaration.
        return _definition(fromstring(text.lstrip(), forbid_dtd=True))
    except DefusedXmlException as error:
        message = f"{source}: a definition may not have a DOCTYPE or entities"
        raise InputError("invalid_definition", message) from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError("invalid_definition", f"{source}: {error}") from error


def in_building_order(by_kind: Mapping[str, Definition]) -> tuple[Definition, ...]:
    """The definitions, each after those that it is made of."""
    uses = {kind: set(d.components) - BUILT_IN_KINDS for kind, d in by_kind.items()}
    for kind, used in uses.items():
        if unknown := sorted(used - by_kind.keys()):
            known = ", ".join(sorted(BUILT_IN_KINDS | by_kind.keys() - {kind}))
            message = f"{kind!r} has a component of unknown type {unknown[0]!r}; try {known}"
            raise InputError("invalid_definition", message)
    try:
        order = TopologicalSorter({kind: sorted(used) for kind, used in uses.items()})
        return tuple(by_kind[kind] for kind in order.static_order())
    except CycleError as error:
        message = f"a shape cannot be made of itself: {' in '.join(error.args[1])}"
        raise InputError("invalid_definition", message) from error


def _definition(root: Element) -> Definition:
    if _tag(root) != "shapeDefinition":
        raise ValueError(f"the outer element is <{_tag(root)}>, not <shapeDefinition>")
    name = _attribute(root, "name")
    if name.lower() in BUILT_IN_KINDS:
        raise ValueError(f"{name!r} is a built-in shape; choose another name")
    _children(root, "componentList", "constraintList")
    components = _listed(root, "component", MAX_COMPONENTS)
    names = [_attribute(component, "name") for component in components]
    if not names:
        raise ValueError("<componentList> needs at least one <component>")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two components are named {repeated[0]!r}")
    kinds = tuple(_attribute(component, "type").lower() for component in components)
    constraints = (_constraint(c, names) for c in _listed(root, "constraint", MAX_CONSTRAINTS))
    return Definition(name, root.get("description", ""), kinds, tuple(constraints))


def _constraint(element: Element, components: list[str]) -> Constraint:
    name = _attribute(element, "name")
    if name.lower() not in _CONSTRAINT_NAMES:
        raise ValueError(f"there is no constraint {name!r}; try {', '.join(CONSTRAINTS)}")
    rule = CONSTRAINTS[_CONSTRAINT_NAMES[name.lower()]]
    params = [_attribute(param, "component") for param in _children(element, "param")]
    if len(params) != rule.arity:
        raise ValueError(f"{name} takes {rule.arity} <param>, not {len(params)}")
    if unknown := [param for param in params if param not in components]:
        raise ValueError(f"{name} refers to {unknown[0]!r}, which is not a component")
    return Constraint(rule, tuple(map(components.index, params)))


def _listed(root: Element, tag: str, limit: int) -> list[Element]:
    lists = [child for child in root if _tag(child) == f"{tag}List"]
    items = [item for holder in lists for item in _children(holder, tag)]
    if len(items) > limit:
        raise ValueError(f"a definition may have {limit} {tag}s, not {len(items)}")
    return items


def _children(parent: Element, *allowed: str) -> list[Element]:
    """Refuses strangers, since a misspelt constraint would otherwise be silently dropped."""
    if strangers := [_tag(child) for child in parent if _tag(child) not in allowed]:
        raise ValueError(
            f"<{_tag(parent)}> holds <{'> and <'.join(allowed)}>, not <{strangers[0]}>"
        )
    return list(parent)


def _attribute(element: Element, name: str) -> str:
    value = element.get(name, "").strip()
    if not 0 < len(value) <= MAX_NAME or not value.isprintable():
        raise ValueError(f"<{_tag(element)}> needs a {name} of 1 to {MAX_NAME} characters")
    return value


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]  # without any namespace
