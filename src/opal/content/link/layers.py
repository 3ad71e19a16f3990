"""Stacks the layers of a pack: the basics, its bases, the pack itself, and any loose files."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from opal.content.model.pack import pools_of
from opal.content.model.templates import EffectTemplate, NamedT
from opal.content.parse import fields
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES, KINDS, WORLD, EntryKind
from opal.content.problems import Span
from opal.core import spelling
from opal.core.text import printable

MAX_NAMES_COMPARED = 500  # With one that is misspelled.

# The basics' entries of these kinds serve only a pack that has none.
_FALLBACK_KINDS = (fields.PLAYERS, fields.REGIONS)
# The basics' entries of these kinds are stock: they come into a game only if something names them.
_STOCK_KINDS = (fields.TILES, fields.OBJECTS)
# Of these kinds, two entries of one name in one layer both appear.
_COEXISTING_KINDS = {kind.key for kind in fields.LOOSE_KINDS}
_KIND_BY_KEY = {kind.key: kind for kind in KINDS}
_KIND_BY_TEMPLATE = {kind.template: kind for kind in KINDS}


def key_of(kind: EntryKind, name: str) -> tuple[str, str]:
    """Returns a key that is the same for namesakes of one kind, in any letter case."""
    return kind.key, name.casefold()


class PackLayer(NamedTuple):
    """The basics, a pack, or loose files."""

    documents: Sequence[Document]
    replaces: Sequence[EntryKind] = ()  # The kinds of which it has the only entries.
    path: Path = Path()  # Of a pack.
    strays: Sequence[Document] = ()  # Files that lie in the pack, and are left out of it.

    @property
    def entries(self) -> list[Entry]:
        return [entry for document in self.documents for entry in document.entries]


class LayerStack:
    """The entries that remain once each layer has replaced and removed some of those below.

    A layer's level is its index in `layers`, so the basics are at 0.
    """

    def __init__(self, layers: Sequence[PackLayer]) -> None:
        basics = layers[0].entries
        self.layers = layers
        self.level = {entry: n for n, layer in enumerate(layers) for entry in layer.entries}
        self.games: list[Entry] = []  # At most one from each layer, the lowest first.
        self.fallbacks = [entry for entry in basics if entry.kind in _FALLBACK_KINDS]
        self.stock = {entry for entry in basics if entry.kind in _STOCK_KINDS}
        self._basics = {key_of(entry.kind, entry.name) for entry in basics}
        # By kind and then by name, in lower case. Entries of no known kind are under WORLD.
        self._namesakes: dict[str, dict[str, list[Entry]]] = {k.key: {} for k in (*KINDS, WORLD)}
        self._position = {entry: position for position, entry in enumerate(self.level)}
        # How many namesakes are known to be out of use, by the first. This keeps `find` linear.
        self._skipped = Counter[Entry]()
        # The level at which each name was removed, and at which each kind was replaced whole.
        self._removed: dict[tuple[str, str], int] = {}
        self._replaced = {kind.key: n for n, layer in enumerate(layers) for kind in layer.replaces}
        for layer in layers:
            self._add_layer(layer)

    def entries(self) -> list[Entry]:
        """Returns all but the GAME entries, in order. One takes the place of what it replaces."""
        names = (self._namesakes[kind.key] for kind in KINDS)
        found = (entry for each in names for namesakes in each.values() for entry in namesakes)
        return sorted(found, key=self._position.__getitem__)

    def game_with(self, keyword: str) -> list[Entry]:
        """Returns the GAME entry whose lines of some field are in force, if any has that field."""
        return [game for game in self.games if keyword in game.spans][-1:]

    def checked_entries(self) -> list[Entry]:
        """Returns the entries, and then the GAME whose triggers are in force."""
        return self.entries() + self.game_with("ON")

    def find(self, kind: EntryKind, name: str) -> Entry | None:
        """Returns the entry that a name means: the first of its namesakes that has no error.

        An entry whose kind couldn't be read may be the one meant, and it has its error already.
        """
        key = name.casefold()
        namesakes = self._namesakes[kind.key].get(key) or self._namesakes[WORLD.key].get(key)
        if not namesakes:
            return None
        index = self._skipped[namesakes[0]]
        while not namesakes[index].template and index + 1 < len(namesakes):
            index = self._skipped[namesakes[0]] = index + 1
        return namesakes[index]

    def template(self, of_type: type[NamedT], name: str) -> NamedT | None:
        """Returns the template of the entry that a name means, if that is in use."""
        found = self.find(_KIND_BY_TEMPLATE[of_type], name)
        return found.template if found and isinstance(found.template, of_type) else None

    def effect_and_forms(self, name: str) -> list[EffectTemplate]:
        """Returns the effect of some name and then its other forms, as far as they are in use."""
        if not (effect := self.template(EffectTemplate, name)):
            return []
        forms = (self.template(EffectTemplate, form.name) for form in effect.forms)
        return [effect, *filter(None, forms)]

    @cached_property
    def pools(self) -> dict[str, tuple[str, ...]]:
        """The names of each pool's effects, as far as they were in use when first asked for."""
        templates = (entry.template for entry in self.entries())
        return pools_of(each for each in templates if isinstance(each, EffectTemplate))

    def fallback(self, kind: EntryKind) -> Entry:
        """Returns the basics' player or region."""
        return next(entry for entry in self.fallbacks if entry.kind is kind)

    def is_basic(self, kind: EntryKind, name: str) -> bool:
        """Says whether the basics have an entry of some name, which no pack can remove."""
        return key_of(kind, name) in self._basics

    def removed_at(self, kind: EntryKind, name: str) -> int:
        """Returns the level of the layer that took a name away, or 0 if none did."""
        removed = self._removed.get(key_of(kind, name), 0)
        return max(removed, self._replaced.get(kind.key, 0))

    def is_loose(self, level: int) -> bool:
        """Says whether the layer at a level is that of loose files."""
        return level in self._replaced.values()

    def is_under_loose_files(self, entry: Entry) -> bool:
        """Says whether files that an entry relies on may have been replaced, and so not read."""
        return self.level[entry] < max(self._replaced.values(), default=0)

    def closest_name(self, kind: EntryKind, name: str) -> str | None:
        """Returns the name that a misspelled one was probably meant to be."""
        names = self._namesakes[kind.key]
        start = name[:2].casefold() if len(names) > MAX_NAMES_COMPARED else ""
        alike = [namesakes[0].name for key, namesakes in names.items() if key.startswith(start)]
        return spelling.closest_match(name, tuple(alike[:MAX_NAMES_COMPARED]))

    def enclosing_name(self, kind: EntryKind, piece: Span, value: Span) -> str | None:
        """Returns the name of an entry that stands in a value, and of which a piece is a part."""
        text, start = value.text.casefold(), piece.column - value.column
        end = start + len(piece.text)
        for key, namesakes in self._namesakes[kind.key].items():
            if key in text[max(0, end - len(key)) : start + len(key)]:
                return namesakes[0].name
        return None

    def _add_layer(self, layer: PackLayer) -> None:
        for kind in layer.replaces:
            stock = (entry for entry in self.stock if entry.kind is kind)
            self._namesakes[kind.key] = {entry.name.casefold(): [entry] for entry in stock}
        games = [entry for entry in layer.entries if entry.kind is GAMES]
        for extra in games[1:]:
            first = _place_of(games[0], extra)
            extra.refuse(extra.start, f"a pack has one GAME entry, and the first is {first}")
        for game in games[:1]:
            self.games.append(game)
            for mention, span in game.removals:
                self._remove(game, _KIND_BY_KEY[mention.kind], mention.name, span)
        for entry in layer.entries:
            if entry.kind is not GAMES and entry.name:
                self._add_entry(entry)

    def _remove(self, game: Entry, kind: EntryKind, name: str, span: Span) -> None:
        if self.is_basic(kind, name):
            game.report.error(span, f"{span.excerpt} is of the basics; replace it with a namesake")
        elif self._namesakes[kind.key].pop(name.casefold(), None):
            self._removed[key_of(kind, name)] = self.level[game]
        elif not self.removed_at(kind, name):
            advice = "delete it" if "BASE" in game.spans else "add a BASE line"
            if not game.report.full_of_errors and (meant := self.closest_name(kind, name)):
                advice = f"did you mean {meant}?"
            game.report.error(span, f"no base has the {kind.noun} {span.excerpt}; {advice}")

    def _add_entry(self, entry: Entry) -> None:
        namesakes = self._namesakes[entry.kind.key].setdefault(entry.name.casefold(), [])
        if namesakes and entry.kind is not WORLD:
            first = namesakes[0]
            same_layer = self.level[first] == self.level[entry]
            both_stay = same_layer and entry.kind.key in _COEXISTING_KINDS
            if same_layer and not (both_stay and entry.model is first):  # With LIKE, it is meant.
                name = entry.spans["NAME"]
                where = _place_of(first, entry)
                warn = entry.report.warn if both_stay else entry.report.warn_of_loss
                warn(name, f"two entries are named {name.excerpt}; the first is {where}")
            if not both_stay:
                namesakes.clear()
                if first not in self.fallbacks and first not in self.stock:
                    self._position[entry] = self._position[first]
        namesakes.append(entry)


def _place_of(entry: Entry, seen_from: Entry) -> str:
    line = f"on line {entry.spans.get('NAME', entry.start).line}"
    return line if entry.report is seen_from.report else f"{line} of {printable(entry.report.path)}"
