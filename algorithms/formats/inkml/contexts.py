"""Elements by id, and the trace format that a <context> comes to through its references."""

from algorithms.formats import limits
from algorithms.formats.faults import quoted
from algorithms.formats.inkml.channels import DEFAULT_FORMAT, TraceFormat, trace_format
from algorithms.formats.markup import Element

SETTINGS = ("context", "inksource", "traceformat")


class Names:
    """Data sets number traces and groups alike from 0, so an id is looked up with its tag."""

    def __init__(self, *tags: str) -> None:
        self._tags = tags
        self._elements: dict[tuple[str, str], Element] = {}

    def add(self, tree: Element) -> None:
        for element in tree.walk(*self._tags):
            if name := element.get("xml:id", "id"):
                self._elements[element.tag, name] = element

    def follow(self, element: Element, attribute: str, *tags: str) -> Element | None:
        name = (element.get(attribute) or "").removeprefix("#")
        for tag in tags:
            if found := self._elements.get((tag, name)):
                return found
        if not name or name.startswith("Default"):  # DefaultContext and the like are built in.
            return None
        raise element.fault(f"no {tags[0]} in the file has the id {quoted(name)}")


class Contexts:
    def __init__(self) -> None:
        self.current = DEFAULT_FORMAT
        self._names = Names(*SETTINGS)
        self._formats: dict[Element, TraceFormat] = {}
        self._sources: dict[Element, Element] = {}

    def declare(self, element: Element) -> None:
        """Take in a child of <ink>. Outside <definitions>, a setting holds for later traces."""
        self._names.add(element)
        for source in element.walk("inksource"):
            self._sources |= dict.fromkeys(source.children, source)
        if element.tag in SETTINGS:
            self.current = self._format(element, self.current)

    def format_for(self, element: Element, inherited: TraceFormat) -> TraceFormat:
        """The format of a trace, or of the traces in a group."""
        if context := self._names.follow(element, "contextref", "context"):
            return self._format(context, DEFAULT_FORMAT)
        return DEFAULT_FORMAT if element.get("contextref") else inherited

    def _format(self, setting: Element, inherited: TraceFormat, depth: int = 0) -> TraceFormat:
        limits.check(depth, limits.MAX_DEPTH, "levels of references")
        if setting not in self._formats:
            self._formats[setting] = self._resolve(setting, inherited, depth)
        return self._formats[setting]

    def _resolve(self, setting: Element, inherited: TraceFormat, depth: int) -> TraceFormat:
        if setting.tag == "traceformat":
            return trace_format(setting, self._sources.get(setting))
        source = setting if setting.tag == "inksource" else self._part(setting, "inksource")
        declared = self._part(setting, "traceformat")
        if declared and source:
            return trace_format(declared, source)
        if declared := declared or (source and self._part(source, "traceformat")):
            return self._format(declared, inherited)
        if parent := self._names.follow(setting, "contextref", "context"):
            return self._format(parent, DEFAULT_FORMAT, depth + 1)
        return DEFAULT_FORMAT if setting.get("contextref") else inherited

    def _part(self, setting: Element, tag: str) -> Element | None:
        return setting.child(tag) or self._names.follow(setting, f"{tag}ref", tag)
