"""Joins the layers of a pack, and checks that every name in them means something."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from opal.content import calls, misuse
from opal.content.document import Document
from opal.content.entries import Entry, place_of
from opal.content.fields import (
    EFFECTS,
    GAMES,
    KINDS,
    LOOSE_KINDS,
    NPCS,
    OBJECTS,
    PLAYERS,
    REGIONS,
    STATUSES,
    Kind,
    Mention,
    kind_named,
)
from opal.content.pack import Content, Setting
from opal.content.problems import Span
from opal.content.steps import STEPS
from opal.content.templates import ActorTemplate, GameTemplate, Named, ObjectTemplate
from opal.content.words import Occasion
from opal.core import spelling
from opal.core.text import printable

Key = tuple[str, str]  # The key of a kind, and a name in lower case.

_MEANT = {"npc": NPCS, "object": OBJECTS, "status": STATUSES, "effect": EFFECTS, "region": REGIONS}
_FALLBACKS = (PLAYERS, REGIONS)  # The basics' entries of these kinds serve a pack that has none.
_MOST_COMPARED = 500  # Names, when one is misspelled.


class Layer(NamedTuple):
    """The basics, a pack, or loose files."""

    documents: Sequence[Document]
    replaces: Sequence[Kind] = ()  # It has the only entries of these kinds.

    @property
    def entries(self) -> list[Entry]:
        return [entry for document in self.documents for entry in document.entries]


class Linked(NamedTuple):
    content: Content
    entries: list[Entry]  # Those that it is made of.


def link(layers: Sequence[Layer], title: str, skip_bad: bool) -> Linked:
    """Makes content of the good entries, and reports what is wrong between them.

    The lowest layer is the basics. `title` names a game that has no GAME entry.
    """
    linker = _Linker(layers)
    entries = [entry for namesakes in linker.slots for entry in namesakes]
    for entry in entries:
        misuse.check_entry(entry)
    linker.resolve(entries)
    calls.check_calls(entries, linker.find)
    for entry in entries:
        misuse.check_links(entry, linker.find)
    linker.leave_out_dependants(entries, skip_bad)
    return linker.finish([entry for entry in entries if entry.template], title)


def kind_meant(mention: Mention, entry: Entry) -> Kind | None:
    """Returns the kind of entry that a mention must name, if it must name one."""
    if mention.what == "name":
        return OBJECTS if entry.kind.key == OBJECTS.key else NPCS
    return _MEANT.get(mention.what)


class _Linker:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.slots: list[list[Entry]] = []  # In order. An entry takes the slot of its namesake.
        self._by_key: dict[Key, list[list[Entry]]] = {}
        self._level: dict[Entry, int] = {}
        self._withdrawn: dict[Key | str, int] = {}  # The level that took a name or a kind away.
        self._games: list[Entry] = []
        self._orphans: dict[Entry, int] = {}  # Left out for what that level took away.
        self._basics = {(entry.kind.key, entry.name.casefold()) for entry in layers[0].entries}
        self._replaced = {kind.key for layer in layers for kind in layer.replaces}
        self._spare = [entry for entry in layers[0].entries if entry.kind in _FALLBACKS]
        for level, layer in enumerate(layers):
            self._level |= dict.fromkeys(layer.entries, level)
            self._withdraw(layer, level)
            for entry in layer.entries:
                if entry.kind is not GAMES and entry.name:
                    self._add(entry)

    def find(self, kind: Kind, name: str) -> Entry | None:
        """Returns the entry that a name means: the first of its namesakes that has no error."""
        namesakes = [e for slot in self._by_key.get((kind.key, name.casefold()), ()) for e in slot]
        return min(namesakes, key=lambda entry: entry.template is None, default=None)

    def _withdraw(self, layer: Layer, level: int) -> None:
        for kind in layer.replaces:
            self._withdrawn[kind.key] = level
            for key in [key for key in self._by_key if key[0] == kind.key]:
                self._remove(key)
        games = [entry for entry in layer.entries if entry.kind is GAMES]
        for extra in games[1:]:
            first = _where(games[0], extra)
            extra.refuse(extra.start, f"a pack has one GAME entry, and the first is {first}")
        for game in games[:1]:
            self._games.append(game)
            for keyword, removals, place in game.lines:
                for removal in removals if keyword == "REMOVE" else ():
                    self._take_out(game, kind_named(removal.word), removal.name, place)

    def _take_out(self, game: Entry, kind: Kind | None, name: str, place: Span) -> None:
        assert kind, "REMOVE is read with the words of the kinds"
        key, found = (kind.key, name.casefold()), self.find(kind, name)
        if found and key not in self._basics:
            self._remove(key)
            self._withdrawn[key] = self._level[game]
        elif found:
            game.report.error(place, f"{name} is of the basics; replace it with a namesake")
        elif kind.key not in self._replaced:
            span = place_of(name, place)
            advice = self._advice(kind, name) if "BASE" in game.places else "add a BASE line"
            game.report.error(span, f"no base has the {kind.noun} {span.quoted}; {advice}")

    def _remove(self, key: Key) -> None:
        for slot in self._by_key.pop(key):
            slot.clear()

    def _add(self, entry: Entry) -> None:
        key = entry.kind.key, entry.name.casefold()
        slots = self._by_key.setdefault(key, [])
        earlier = slots[0][0] if slots else None
        rival = earlier is not None and self._level[earlier] == self._level[entry]
        if earlier and rival:
            name = entry.places["NAME"]
            message = f"two entries are named {name.quoted}; the first is {_where(earlier, entry)}"
            entry.report.warn(name, message)
        # Two NPCs or objects of one name both appear. Of any other two, the later counts.
        if earlier and not (rival and key[0] in (kind.key for kind in LOOSE_KINDS)):
            if earlier not in self._spare:
                for slot in slots[1:]:
                    slot.clear()
                slots[:] = slots[:1]
                slots[0][:] = [entry]
                return
            slots.pop().clear()
        slots.append([entry])
        self.slots.append(slots[-1])

    def _advice(self, kind: Kind, name: str) -> str:
        names = [slots[0][0].name for key, slots in self._by_key.items() if key[0] == kind.key]
        if len(names) > _MOST_COMPARED:
            names = [each for each in names if each[:2].casefold() == name[:2].casefold()]
        otherwise = f"define it in an entry that opens with {kind.begin}"
        return spelling.advice(name, names[:_MOST_COMPARED], otherwise)

    def resolve(self, entries: Sequence[Entry]) -> None:
        """Deals with every name that nothing defines."""
        elements = {m.name for entry in entries for m, _ in entry.mentions if m.what == "element"}
        events = [*Occasion, *sorted(elements)[:_MOST_COMPARED]]
        last_cut = max(self._withdrawn.values(), default=0)  # It may have taken an element away.
        for entry in entries:
            level = self._level[entry]
            for mention, span in entry.mentions:
                kind = kind_meant(mention, entry)
                if kind and not self.find(kind, mention.name):
                    key = kind.key, mention.name.casefold()
                    taken = max(self._withdrawn.get(key, 0), self._withdrawn.get(kind.key, 0))
                    if taken > level:
                        self._orphan(entry, span, taken)
                    else:
                        entry.refuse(span, self._unknown(entry, kind, span))
                elif mention.what == "event" and mention.name not in elements and level >= last_cut:
                    advice = spelling.advice(mention.name, events)
                    entry.refuse(span, f"unknown event or element {span.quoted}; {advice}")

    def _unknown(self, entry: Entry, kind: Kind, name: Span) -> str:
        if entry.report.full:
            return ""
        if kind is not EFFECTS or name.line not in _lines_of_steps(entry):
            return f"unknown {kind.noun} {name.quoted}; {self._advice(kind, name.text)}"
        verb = name.split()[0].text.upper()
        if syntax := STEPS.get(verb):
            example = f", as in {verb} {syntax.example}" * bool(syntax.example)
            return f"bad step; write {verb} {syntax.pattern}".rstrip() + example
        if meant := spelling.nearest(verb, tuple(STEPS)):
            return f"unknown step or effect {name.quoted}; did you mean {meant}?"
        return f"unknown step or effect {name.quoted}; {self._advice(kind, name.text)}"

    def _orphan(self, entry: Entry, name: Span, level: int) -> None:
        """The author can't mend a base, so an entry of it that lacks something only goes too."""
        if entry.template:
            message = f"{entry.name} is left out, since the game no longer has {name.quoted}"
            entry.report.warn(name, message)
            entry.template = None
            self._orphans[entry] = level

    def leave_out_dependants(self, entries: Sequence[Entry], skip_bad: bool) -> None:
        """Puts out of use every entry that names one which is out of use."""
        users: defaultdict[Entry | None, list[tuple[Entry, Span]]] = defaultdict(list)
        for entry in entries:
            for named, span in self._named_by(entry):
                users[named].append((entry, span))
        lost = deque(entry for entry in entries if entry.template is None)
        while lost:
            level = self._orphans.get(cause := lost.popleft())
            for entry, span in users[cause]:
                if entry.template is None:
                    continue
                if level and level > self._level[entry]:
                    self._orphan(entry, span, level)
                elif level:
                    entry.refuse(span, f"{span.quoted} is left out, for lack of what it names")
                elif skip_bad:
                    entry.report.warn(span, f"{entry.name} is skipped along with {span.quoted}")
                entry.template = None
                lost.append(entry)

    def _named_by(self, entry: Entry) -> Iterator[tuple[Entry | None, Span]]:
        for mention, span in entry.mentions:
            if kind := kind_meant(mention, entry):
                yield self.find(kind, mention.name), span
        if isinstance(template := entry.template, ObjectTemplate) and template.effect_of_use:
            yield self.find(EFFECTS, template.effect_of_use), entry.places["TYPE"]

    def finish(self, entries: list[Entry], title: str) -> Linked:
        """Makes the content, with what the entries leave out filled in from the basics."""
        for kind in _FALLBACKS:
            if any(entry.kind is kind and entry not in self._spare for entry in entries):
                entries = [e for e in entries if e.kind is not kind or e not in self._spare]
            else:
                entries += [e for e in self._spare if e.kind is kind and e not in entries]
        made: dict[str, Any] = {
            kind.key: tuple(self._made(entry) for entry in entries if entry.kind.key == kind.key)
            for kind in KINDS
        }
        others = (made[kind.key] for kind in (PLAYERS, STATUSES, EFFECTS, REGIONS))
        setting = Setting(self._game(title), *others)
        return Linked(Content(made[NPCS.key], made[OBJECTS.key], setting), entries)

    def _made(self, entry: Entry) -> Named:
        template = entry.in_play or entry.template
        assert template, "only good entries are made"
        if entry.kind is PLAYERS:
            usual = next(spare for spare in self._spare if spare.kind is PLAYERS)
            return PLAYERS.build(usual.values | {"description": ""} | entry.values)
        if isinstance(template, ActorTemplate | ObjectTemplate) and template.effect:
            # Programs compare `effect` with a name, so it is spelled as its entry spells it.
            effect = self.find(EFFECTS, template.effect)
            if effect and effect.name != template.effect:
                return replace(template, effect=effect.name)
        return template

    def _game(self, title: str) -> GameTemplate:
        given: dict[str, Any] = {}
        for game in self._games:
            given |= game.values if game.template else {}
            if not self._level[game]:
                given |= {"name": title, "description": ""}
        return replace(GameTemplate(**given), base="", removals=())


def _lines_of_steps(entry: Entry) -> set[int]:
    return {place.line for key, _, place in entry.lines if key in ("DO", "ON")}


def _where(entry: Entry, seen_from: Entry) -> str:
    line = f"on line {entry.places.get('NAME', entry.start).line}"
    return line if entry.report is seen_from.report else f"{line} of {printable(entry.report.path)}"
