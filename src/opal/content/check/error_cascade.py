"""Leaves out the entries that need one which is removed, or which has an error."""

from collections import defaultdict, deque
from typing import NamedTuple

from opal.content.link.layers import LayerStack
from opal.content.link.references import Reference, references_in
from opal.content.model.templates import ObjectTemplate
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, EntryKind
from opal.content.problems import Span


class Removal(NamedTuple):
    """The level of the layer that took an entry away, and the kind of that entry."""

    level: int
    kind: EntryKind


class Orphans:
    """The entries that need what another layer took away. No author can mend them."""

    def __init__(self, stack: LayerStack) -> None:
        self._stack = stack
        self._causes: dict[Entry, Removal] = {}

    def add(self, entry: Entry, name: Span, removal: Removal) -> None:
        """Leaves an entry out, with only a warning."""
        if entry.template:
            message = f"{entry.name} is left out, since the game no longer has {name.excerpt}"
            by_loose_file = self._stack.is_loose(removal.level)
            entry.report.warn_of_loss(name, message, tell_players=by_loose_file)
            entry.template = None
            self._causes[entry] = removal

    def leave_out_dependants(self, skip_bad: bool) -> None:
        """Puts out of use every entry that needs one which is out of use, however indirectly."""
        dependants = self._dependants()
        lost = deque(entry for entry in dependants if entry.template is None)
        while lost:
            cause = lost.popleft()
            removal = self._causes.get(cause)
            for entry, span in dependants[cause]:
                if entry.template is None:
                    continue
                if removal and self._is_blameless(entry, removal):
                    self.add(entry, span, removal)
                elif removal:
                    entry.refuse(span, f"{span.excerpt} is left out, for lack of what it names")
                elif skip_bad:
                    message = f"{entry.name} is skipped along with {cause.name}"
                    entry.report.warn_of_loss(span, message, tell_players=True)
                entry.template = None
                lost.append(entry)

    def _dependants(self) -> defaultdict[Entry, list[tuple[Entry, Span]]]:
        """Returns, for each entry, those that need it, each with the place that says so."""
        dependants = defaultdict(list)
        for entry in self._stack.checked_entries():
            references = [*references_in(entry)]
            if isinstance(entry.template, ObjectTemplate) and entry.template.effect_of_use:
                effect = entry.template.effect_of_use
                references.append(Reference(EFFECTS, effect, entry.spans["TYPE"]))
            for kind, name, span in references:
                if needed := self._stack.find(kind, name):
                    dependants[needed].append((entry, span))
        return dependants

    def _is_blameless(self, entry: Entry, removal: Removal) -> bool:
        """Says whether a removal was made by a higher layer, or by the other loose file."""
        level = self._stack.level[entry]
        by_other_file = self._stack.is_loose(level) and entry.kind is not removal.kind
        return removal.level > level or by_other_file
