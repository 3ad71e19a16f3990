"""Warns of a word that one side uses while nothing on the other side does.

An element is dealt and answered, a status is given and asked about, and a tile is laid and asked
about. Only the entries that can come into play count.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from opal.content.link.assembly import LinkedPack
from opal.content.link.layers import MAX_NAMES_COMPARED
from opal.content.model.pack import Content
from opal.content.model.steps import Step, Trigger
from opal.content.model.templates import ObjectTemplate, VaultTemplate
from opal.content.model.vocabulary import Ability, ObjectType
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, REGIONS, STATUSES, TILES, Mention
from opal.content.problems import Span
from opal.core.spelling import closest_match

_BY_NAME_ONLY = (STATUSES.key, EFFECTS.key, TILES.key)  # Nothing draws these.

_Words = defaultdict[str, set[str]]  # In lower case, by the word that a `Mention` has for them.


def check_words(own: Sequence[Entry], unnamed: Collection[Entry], linked: LinkedPack) -> None:
    """Adds the warnings to an author's entries.

    The `unnamed` ones have a warning that they never appear, so here they count as if they did.
    """
    playable = _playable(linked, unnamed)
    words: _Words = defaultdict(set)
    for entry in playable:
        for what, name in _brought_by(entry, linked.content):
            words[what].add(name.casefold())
    words["resisted"] = words["element"] | words["status"]
    words["status"] |= _natural_sleep(linked.content)
    for entry in own:
        if entry in playable:
            _check_entry(entry, words)
    _check_choices_of_vaults(own, linked.content)
    _check_ammunition(own, linked.content)


def _playable(linked: LinkedPack, unnamed: Collection[Entry]) -> set[Entry]:
    """Returns the entries that are drawn, and those to which they lead."""
    found, waiting = [], {}
    for entry in linked.entries:
        if entry.kind.key in _BY_NAME_ONLY and entry not in unnamed:
            waiting[entry.kind.key, entry.name.casefold()] = entry
        else:
            found.append(entry)
    for entry in found:
        for what, name in _brought_by(entry, linked.content):
            if reached := waiting.pop((what, name.casefold()), None):
                found.append(reached)
    return set(found)


def _brought_by(entry: Entry, content: Content) -> Iterator[Mention]:
    """Yields what an entry gives, lays, uses or deals, and the elements that it answers."""
    for key, value, _ in entry.lines:
        if key == "ON" and value[0].element:
            yield Mention("event", value[0].element)
        if step := _step_in(key, value):
            if step.verb == "BECOME" and entry.kind is TILES:
                yield Mention("tile", step.name)
            elif step.name and step.verb != "CURE":
                yield Mention(step.syntax.name_kind, step.name)
        elif key != "DOORS":
            yield from entry.kind.fields[key].mentions(value)
    if isinstance(entry.template, ObjectTemplate) and entry.template.effect_of_use:
        yield Mention("effect", entry.template.effect_of_use)
    if entry.kind is REGIONS and (doors := content.region[entry.name].doors):
        yield Mention("tile", doors.name)


def _step_in(key: str, value: object) -> Step | None:
    """Returns the step of a DO or an ON line."""
    match key, value:
        case "DO", (Step() as step,):
            return step
        case "ON", (Trigger(steps=(step,)),):
            return step
    return None


def _natural_sleep(content: Content) -> set[str]:
    """Returns the statuses that IF and CURE find in an NPC that starts asleep, if any does."""
    if not any(Ability.SLEEP in npc.abilities for npc in content.npcs):
        return set()
    return {each.name.casefold() for each in content.statuses if Ability.SLEEP in each.abilities}


def _check_entry(entry: Entry, words: _Words) -> None:
    steps = {place.line: _step_in(key, value) for key, value, place in entry.lines}
    for (what, name), span in entry.mentions:
        word, step = name.casefold(), steps[span.line]
        if what == "element" and step and not any(step.amount) and word not in words["event"]:
            complaint = f"0 of {span.excerpt} does nothing, since nothing answers it"
            _warn(entry, span, complaint, words["event"], f"add a trigger ON {span.excerpt}")
        elif what == "event" and word not in words["element"]:
            complaint = f"this never happens: nothing deals {span.excerpt}"
            _warn(
                entry,
                span,
                complaint,
                words["element"],
                "add a DAMAGE step that does",
            )
        elif what == "resisted" and word not in words[what]:
            complaint = f"{span.excerpt} is resisted but never dealt"
            _warn(entry, span, complaint, words[what], "no DAMAGE step or GIVE in play has it")
        elif what == "status" and word not in words[what]:
            complaint = f"nobody is ever {span.excerpt}, since nothing gives it"
            _warn(entry, span, complaint, words[what], "add a GIVE step or a GRANT")
        elif what == "tile" and word not in words[what] and entry.kind is not REGIONS:
            complaint = f"this never happens: nothing lays {span.excerpt}"
            _warn(entry, span, complaint, words[what], "put it in a region or a vault")


def _check_choices_of_vaults(own: Sequence[Entry], content: Content) -> None:
    counts = Counter(vault.one_of for vault in content.setting.vaults if vault.one_of)
    for entry in own:
        if isinstance(vault := entry.template, VaultTemplate) and counts[vault.one_of] == 1:
            span, others = entry.spans["ONEOF"], (each for each in counts if each != vault.one_of)
            _warn(entry, span, f"no other vault has ONEOF {span.excerpt}", others, "delete it")


def _check_ammunition(own: Sequence[Entry], content: Content) -> None:
    for entry in own:
        if not (isinstance(template := entry.template, ObjectTemplate) and template.ammo):
            continue
        if any(template.fires(each) or each.fires(template) for each in content.objects):
            continue
        kinds = {
            kind for each in content.objects if each.type != template.type for kind in each.ammo
        }
        span = entry.spans["AMMO"]
        if template.type is ObjectType.RANGED:
            _warn(entry, span, "this fires nothing", kinds, "give some AMMUNITION the same AMMO")
        elif template.type is ObjectType.AMMUNITION:
            _warn(entry, span, "nothing fires this", kinds, "give a RANGED weapon the same AMMO")


def _warn(entry: Entry, word: Span, complaint: str, valid: Iterable[str], otherwise: str) -> None:
    choices = () if entry.report.full_of_warnings else tuple(sorted(valid)[:MAX_NAMES_COMPARED])
    meant = closest_match(word.text, choices)
    entry.report.warn(word, f"{complaint}; {f'did you mean {meant}?' if meant else otherwise}")
