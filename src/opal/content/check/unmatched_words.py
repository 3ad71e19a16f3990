"""Warns of a word that is used on one side only, which is usually a misspelling.

The two sides are: an element that is dealt, and answered; a status that is given, or a tile that is
laid, and asked about; a weapon, and its ammunition. Only entries that can come into play count.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from opal.content.link.assembly import LinkedPack
from opal.content.link.layers import MAX_NAMES_COMPARED, key_of
from opal.content.link.references import step_in
from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate, VaultTemplate
from opal.content.model.vocabulary import Ability, ObjectType
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, REGIONS, STATUSES, TILES
from opal.content.parse.mentions import Mention
from opal.content.problems import Span
from opal.core.spelling import suggestion

_BY_NAME_ONLY = (STATUSES.key, EFFECTS.key, TILES.key)  # The generator never draws these.

_Words = defaultdict[str, set[str]]  # In lower case, by `Mention.kind`.


def check_words(
    entries: Sequence[Entry], unreferenced: Collection[Entry], linked: LinkedPack
) -> None:
    """Adds the warnings to an author's entries.

    The `unreferenced` ones have a warning of their own, so here they count as in play.
    """
    playable = _playable(linked, unreferenced)
    words: _Words = defaultdict(set)
    for entry in playable:
        for kind, name in _words_supplied_by(entry, linked.content):
            words[kind].add(name.casefold())
    words["resisted"] = words["element"] | words["status"]
    words["status"] |= _sleep_statuses(linked.content)
    for entry in entries:
        if entry in playable:
            _check_entry(entry, words)
    _check_vault_groups(entries, linked.content)
    _check_ammunition(entries, linked.content)


def _playable(linked: LinkedPack, unreferenced: Collection[Entry]) -> set[Entry]:
    """Returns the entries that are drawn, and those to which they lead."""
    found, waiting = [], {}
    for entry in linked.entries:
        if entry.kind.key in _BY_NAME_ONLY and entry not in unreferenced:
            waiting[key_of(entry.kind, entry.name)] = entry
        else:
            found.append(entry)
    for entry in found:
        for kind, name in _words_supplied_by(entry, linked.content):
            if reached := waiting.pop((kind, name.casefold()), None):
                found.append(reached)
    return set(found)


def _words_supplied_by(entry: Entry, content: Content) -> Iterator[Mention]:
    """Yields what an entry gives, lays, uses or deals, and the elements that it answers."""
    for key, value, _ in entry.lines:
        if key == "ON" and value[0].element:
            yield Mention("event", value[0].element)
        if step := step_in(key, value):
            if step.verb == "BECOME" and entry.kind is TILES:
                yield Mention("tile", step.name)
            elif step.name and step.verb != "CURE":
                yield Mention(step.syntax.name_kind, step.name)
            yield from (Mention("effect", name) for name in content.called_by(step))
        elif key not in ("DOORS", "ONLY", "REMOVE"):
            yield from entry.kind.fields[key].mentions(value)
    if isinstance(entry.template, ObjectTemplate) and entry.template.effect_of_use:
        yield Mention("effect", entry.template.effect_of_use)
    if entry.kind is REGIONS:
        yield from (Mention("tile", each.name) for each in content.region[entry.name].all_doors)


def _sleep_statuses(content: Content) -> set[str]:
    """Returns the statuses that IF and CURE find in an NPC that starts asleep, if any does."""
    if not any(Ability.SLEEP in npc.abilities for npc in content.npcs):
        return set()
    return {each.name.casefold() for each in content.statuses if Ability.SLEEP in each.abilities}


def _check_entry(entry: Entry, words: _Words) -> None:
    steps = {span.line: step_in(key, value) for key, value, span in entry.lines}
    for (kind, name), span in entry.mentions:
        if entry.is_copied(span):
            continue  # Its model has the warning.
        word, step = name.casefold(), steps[span.line]
        if kind == "element" and step and not any(step.amount) and word not in words["event"]:
            complaint = f"0 of {span.excerpt} does nothing, since nothing answers it"
            _warn(entry, span, complaint, words["event"], f"add a trigger ON {span.excerpt}")
        elif kind == "event" and word not in words["element"]:
            complaint = f"this never happens: nothing deals {span.excerpt}"
            _warn(entry, span, complaint, words["element"], "add a DAMAGE step that does")
        elif kind == "resisted" and word not in words[kind]:
            complaint = f"{span.excerpt} is resisted but never dealt"
            _warn(entry, span, complaint, words[kind], "no DAMAGE step or GIVE in play has it")
        elif kind == "status" and word not in words[kind]:
            complaint = f"nobody is ever {span.excerpt}, since nothing gives it"
            _warn(entry, span, complaint, words[kind], "add a GIVE step or a GRANT")
        elif kind == "tile" and word not in words[kind] and entry.kind is not REGIONS:
            complaint = f"this never happens: nothing lays {span.excerpt}"
            _warn(entry, span, complaint, words[kind], "put it in a region or a vault")


def _check_vault_groups(entries: Sequence[Entry], content: Content) -> None:
    counts = Counter(vault.one_of for vault in content.setting.vaults if vault.one_of)
    for entry in entries:
        if isinstance(vault := entry.template, VaultTemplate) and counts[vault.one_of] == 1:
            span, others = entry.spans["ONEOF"], (each for each in counts if each != vault.one_of)
            _warn(entry, span, f"no other vault has ONEOF {span.excerpt}", others, "delete it")


def _check_ammunition(entries: Sequence[Entry], content: Content) -> None:
    for entry in entries:
        if not (isinstance(template := entry.template, ObjectTemplate) and template.ammo):
            continue
        if any(template.fires(each) or each.fires(template) for each in content.objects):
            continue
        others = (each for each in content.objects if each.type != template.type)
        kinds = {kind for each in others for kind in each.ammo}
        span = entry.spans["AMMO"]
        if template.type is ObjectType.RANGED:
            _warn(entry, span, "this fires nothing", kinds, "give some AMMUNITION the same AMMO")
        elif template.type is ObjectType.AMMUNITION:
            _warn(entry, span, "nothing fires this", kinds, "give a RANGED weapon the same AMMO")


def _warn(entry: Entry, word: Span, complaint: str, valid: Iterable[str], otherwise: str) -> None:
    choices = () if entry.report.full_of_warnings else sorted(valid)[:MAX_NAMES_COMPARED]
    entry.report.warn(word, f"{complaint}; {suggestion(word.text, choices, otherwise)}")
