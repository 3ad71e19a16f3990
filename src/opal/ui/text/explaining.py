"""Explains an entry of any kind, apart from any game that is being played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opal.content.leads import steps_of
from opal.content.pack import Content
from opal.content.templates import (
    ActorTemplate,
    EffectTemplate,
    Filling,
    Named,
    ObjectTemplate,
    RegionTemplate,
    StatusTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.words import ANY, RARE, Filler, Layout, Offer, Wielder
from opal.core.recall import per_content
from opal.core.text import capital, listed
from opal.engine.steps.voice import IT, one, plural, span
from opal.ui.text import entries, npc_facts, object_facts
from opal.ui.text.glossary import glossary
from opal.ui.text.tile_facts import tile_text
from opal.ui.text.wording import tallied

_WIELDERS = {Wielder.WAND: "A wand", Wielder.NPC: "An NPC"}
_NOUNS = {Filler.NPC: "NPC", Filler.OBJ: "object"}
_OFFERS = {Offer.CHOICE: " as one of a choice", Offer.SALE: " for sale"}


def explanation(content: Content, entry: Named, *, alone: bool = False) -> list[str]:
    """Returns paragraphs. Unless it is to stand `alone`, they go on to what the entry names."""
    user = IT if isinstance(entry, TileTemplate) else entries.USER
    named = iter(()) if alone else glossary(content, entry, user=user, power=None)
    match entry:
        case ActorTemplate():
            if alone:
                return entries.actor_traits(content, entry)
            return npc_facts.explanation(content, entry)
        case ObjectTemplate():
            return object_facts.explanation(content, entry)
        case StatusTemplate():
            own = capital(entries.status_text(content, entry))
            return [
                own,
                *(each for each in named if not each.startswith(f"{capital(entry.name)}:")),
            ]
        case EffectTemplate():
            forms = [
                f"{who} uses {listed(names, 'or')} instead."
                for wielder, who in _WIELDERS.items()
                if (names := entry.forms_for(wielder)) != [entry.name]
            ]
            return [capital(entries.effect_text(content, entry, user, None)), *forms, *named]
        case TileTemplate():
            return [" ".join(tile_text(content, entry)), *named]
        case VaultTemplate():
            return [" ".join(_vault_facts(entry)), *named]
        case RegionTemplate():
            return [" ".join(_region_facts(entry)), *named]
    return []


def for_author(content: Content, entry: Named, *, alone: bool = False) -> list[str]:
    """Does what `explanation` does, and adds what is kept from a player until it happens."""
    paragraphs = explanation(_unveiled(content), entry, alone=alone)
    paragraphs += [f'It may say "{step.name}".' for step in steps_of(entry) if step.verb == "SAY"]
    if isinstance(entry, StatusTemplate) and entry.hidden:
        paragraphs.append("The player is never told of it.")
    return paragraphs


@per_content
def _unveiled(content: Content) -> Content:
    """Returns the same content, but for having no HIDDEN status."""
    statuses = tuple(replace(status, hidden=False) for status in content.statuses)
    return replace(content, setting=replace(content.setting, statuses=statuses))


def _vault_facts(vault: VaultTemplate) -> Iterator[str]:
    yield f"Depth {vault.depth}{', in every game' * (vault.always and not vault.one_of)}."
    if vault.one_of:
        yield f"A game has {'just' if vault.always else 'at most'} one of {vault.one_of}."
    yield f"It is {max(map(len, vault.rows))} by {len(vault.rows)}."
    drawn, holds = "".join(vault.rows), Counter[str]()
    for meaning in vault.legend:
        terms = "".join(said for offer, said in _OFFERS.items() if offer in meaning.offers)
        holds[listed([*map(_filling, meaning.options)], "or") + terms] += drawn.count(
            meaning.symbol
        )
    if things := [tallied(words, n) for words, n in holds.items() if n]:
        yield f"It holds {'; '.join(things)}."


def _filling(filling: Filling) -> str:
    word = filling.name.upper()
    if not filling.is_drawn:
        return filling.name
    noun = _NOUNS[filling.kind]
    return {ANY: f"any {noun}", RARE: f"a rare {noun}"}.get(word, f"any {word.lower()}")


def _region_facts(region: RegionTemplate) -> Iterator[str]:
    yield f"Depth {region.depth}."
    if region.layouts != (Layout.ROOMS,):
        yield f"It is laid out as {listed([*dict.fromkeys(map(str.lower, region.layouts))], 'or')}."
    if Layout.ROOMS in region.layouts:
        yield f"Each room is {one(listed([*dict.fromkeys(map(str.lower, region.shapes))], 'or'))}."
    counted = [
        *((each.count, "patch", "patches", f" of {each.name}") for each in region.patches),
        *((each.count, "vein", "veins", f" of {each.name}") for each in region.veins),
        *((each.count, each.name, plural(each.name), "") for each in region.dots),
        (region.vaults, "vault", "vaults", ""),
    ]
    has = [
        f"{span(max(0, dice.least), dice.most)} {noun if dice.most == 1 else nouns}{rest}"
        for dice, noun, nouns, rest in counted
        if dice.most > 0
    ]
    if region.doors:
        has.append(f"{one(region.doors.name)} in {region.doors.share}% of its doorways")
    if has:
        yield f"A floor has {listed(has)}."
