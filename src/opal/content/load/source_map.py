"""The file and the line from which each entry and trigger of a game comes."""

from opal.content.link.layers import LayerStack, key_of
from opal.content.model.steps import Trigger
from opal.content.model.templates import GameTemplate, ModeTemplate, NamedTemplate
from opal.content.parse.entries import Entry
from opal.content.parse.fields import KINDS


class SourceMap:
    """Finds templates in the files that they were read from. With no stack, it finds none."""

    def __init__(self, stack: LayerStack | None) -> None:
        self._games = stack.game_with("ON") if stack else []
        templates = (entry.template for entry in stack.entries()) if stack else ()
        self._modes = [each for each in templates if isinstance(each, ModeTemplate)]
        self._namesakes: dict[tuple[str, str], list[Entry]] = {}
        for entry in stack.entries() if stack else ():
            self._namesakes.setdefault(key_of(entry.kind, entry.name), []).append(entry)

    def place(self, owner: NamedTemplate, trigger: Trigger | None = None) -> tuple[str, int] | None:
        """Returns the path and the first line of a trigger or, with none, of its owner."""
        if trigger is None:
            entry = self._entry_of(owner)
            return (entry.report.path, entry.start.line) if entry else None
        if isinstance(owner, GameTemplate):  # In play, it has the triggers of a mode too.
            modes = (each for each in self._modes if trigger in each.triggers)
            owner = next(modes, owner)
        return _place_of_trigger(self._entry_of(owner), trigger)

    def _entry_of(self, owner: NamedTemplate) -> Entry | None:
        if isinstance(owner, GameTemplate):
            return next(iter(self._games), None)
        keys = (key_of(kind, owner.name) for kind in KINDS if isinstance(owner, kind.template))
        namesakes = [entry for key in keys for entry in self._namesakes.get(key, ())]
        return max(namesakes, key=lambda entry: entry.template == owner, default=None)


def _place_of_trigger(entry: Entry | None, trigger: Trigger) -> tuple[str, int] | None:
    """Finds the first line of a trigger, in an entry or in one that it is LIKE."""
    while entry:
        heads = ((value[0].head, span) for key, value, span in entry.lines if key == "ON")
        span = next((at for head, at in heads if head.casefold() == trigger.head.casefold()), None)
        if span is None or not entry.is_copied(span):
            return (entry.report.path, span.line) if span else None
        entry = entry.model
    return None
