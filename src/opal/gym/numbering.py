"""The numbers by which observations and actions refer to a pack's entries."""

from collections.abc import Iterator, Sequence
from typing import Any

import opal


class EntryNumbers:
    """The place of each entry among those of its kind, from 1, by name."""

    def __init__(self, content: opal.Content) -> None:
        self.npcs, self.objects = _numbered(content.npcs), _numbered(content.objects)
        self.tiles, self.statuses = _numbered(content.tiles), _numbered(content.statuses)
        self.effects = _numbered(content.setting.effects)
        looks = enumerate(content.game.looks, len(content.objects) + 1)
        self._looks = {(look.tag, look.name): number for number, look in looks}
        self.last_object = len(content.objects) + len(content.game.looks)

    def of_object(self, kind: opal.ObjectTemplate) -> int:
        """Returns the number of a kind or, if that is unknown, of its look. Looks come last."""
        return self._looks[kind.type, kind.name] if kind.is_unknown else self.objects[kind.name]


def _numbered(entries: Sequence[Any]) -> dict[str, int]:
    """Numbers entries from 1, by name. Of two with one name, the first counts."""
    return {entry.name: number for number, entry in reversed([*enumerate(entries, 1)])}


def possible_skills(content: opal.Content) -> list[str]:
    """Returns the names of all the effects that could become skills."""
    names = [name for entry in content.entries() for name in getattr(entry, "skills", ())]
    names += [step.name for step in _steps(content) if step.verb == "LEARN"]
    return [*dict.fromkeys(content.effect[name].name for name in names)]


def most_choices(content: opal.Content) -> int:
    """Returns the most options that any choice of a pack can have."""
    picks = (step for step in _steps(content) if step.verb in ("CHOOSE", "IDENTIFY"))
    return max((len(content.called_by(step)) or content.game.slots for step in picks), default=0)


def _steps(content: opal.Content) -> Iterator[Any]:
    for entry in content.entries():
        yield from getattr(entry, "steps", ())
        for trigger in getattr(entry, "triggers", ()):
            yield from trigger.steps
