"""The file and the line from which each entry and trigger of a game comes."""

from opal.content.link.layers import LayerStack, key_of
from opal.content.model.steps import Trigger
from opal.content.model.templates import GameTemplate, NamedTemplate
from opal.content.parse.entries import Entry
from opal.content.parse.fields import KINDS


class SourceMap:
    """Finds templates in the files that they were read from. With no stack, it finds none."""

    def __init__(self, stack: LayerStack | None) -> None:
        self._games = stack.game_with("ON") if stack else []
        self._namesakes: dict[tuple[str, str], list[Entry]] = {}
        for entry in stack.entries() if stack else ():
            self._namesakes.setdefault(key_of(entry.kind, entry.name), []).append(entry)

    def place(self, owner: NamedTemplate, trigger: Trigger | None = None) -> tuple[str, int] | None:
        """Returns the path and the first line of a trigger or, with none, of its owner."""
        entry = self._entry_of(owner)
        while entry and trigger and "ON" in entry.inherited:
            entry = entry.model
        if entry is None:
            return None
        if trigger is None:
            return entry.report.path, entry.start.line
        head = trigger.head.casefold()
        triggers = ((value[0], span) for key, value, span in entry.lines if key == "ON")
        lines = (span.line for each, span in triggers if each.head.casefold() == head)
        return next(((entry.report.path, line) for line in lines), None)

    def _entry_of(self, owner: NamedTemplate) -> Entry | None:
        if isinstance(owner, GameTemplate):
            return next(iter(self._games), None)
        keys = (key_of(kind, owner.name) for kind in KINDS if isinstance(owner, kind.template))
        namesakes = [entry for key in keys for entry in self._namesakes.get(key, ())]
        return max(namesakes, key=lambda entry: entry.template == owner, default=None)
