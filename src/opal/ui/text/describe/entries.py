"""Explains an entry of any kind, apart from any game that is being played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    LegendOption,
    NamedTemplate,
    ObjectTemplate,
    RegionTemplate,
    StatusTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import ANY, RARE, EffectUser, Layout, LegendKind, Offer
from opal.core.cache import per_content
from opal.core.english import capitalize, join_words
from opal.engine.effects.describe import IT
from opal.engine.english import a_or_an, plural, range_text
from opal.ui.text.describe import npcs, objects, traits
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.describe.tiles import tile_text
from opal.ui.text.phrases import tallied

_WIELDERS = {EffectUser.WAND: "A wand", EffectUser.NPC: "An NPC"}
_NOUNS = {LegendKind.NPC: "NPC", LegendKind.OBJ: "object"}
_OFFERS = {Offer.CHOICE: " as one of a choice", Offer.SALE: " for sale"}


def describe_entry(content: Content, entry: NamedTemplate, *, alone: bool = False) -> list[str]:
    """Returns paragraphs. Unless it is to stand `alone`, they go on to what the entry names."""
    user = IT if isinstance(entry, TileTemplate) else traits.USER
    named = iter(()) if alone else glossary(content, entry, user=user, power=None)
    match entry:
        case ActorTemplate():
            if alone:
                return traits.actor_traits(content, entry)
            return npcs.explanation(content, entry)
        case ObjectTemplate():
            return objects.explanation(content, entry)
        case StatusTemplate():
            own = capitalize(traits.status_text(content, entry))
            return [
                own,
                *(each for each in named if not each.startswith(f"{capitalize(entry.name)}:")),
            ]
        case EffectTemplate():
            forms = [
                f"{who} uses {join_words(names, 'or')} instead."
                for wielder, who in _WIELDERS.items()
                if (names := entry.forms_for(wielder)) != [entry.name]
            ]
            return [capitalize(traits.effect_text(content, entry, user, None)), *forms, *named]
        case TileTemplate():
            return [" ".join(tile_text(content, entry)), *named]
        case VaultTemplate():
            return [" ".join(_vault_facts(entry)), *named]
        case RegionTemplate():
            return [" ".join(_region_facts(entry)), *named]
    return []


def describe_for_author(
    content: Content, entry: NamedTemplate, *, alone: bool = False
) -> list[str]:
    """Does what `describe_entry` does, and adds what is kept from a player until it happens."""
    paragraphs = describe_entry(_unveiled(content), entry, alone=alone)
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
        holds[join_words([*map(_filling, meaning.options)], "or") + terms] += drawn.count(
            meaning.symbol
        )
    if things := [tallied(words, n) for words, n in holds.items() if n]:
        yield f"It holds {'; '.join(things)}."


def _filling(filling: LegendOption) -> str:
    word = filling.name.upper()
    if not filling.is_random:
        return filling.name
    noun = _NOUNS[filling.kind]
    return {ANY: f"any {noun}", RARE: f"a rare {noun}"}.get(word, f"any {word.lower()}")


def _region_facts(region: RegionTemplate) -> Iterator[str]:
    yield f"Depth {region.depth}."
    if region.layouts != (Layout.ROOMS,):
        layouts = [*dict.fromkeys(map(str.lower, region.layouts))]
        yield f"It is laid out as {join_words(layouts, 'or')}."
    if Layout.ROOMS in region.layouts:
        shapes = [*dict.fromkeys(map(str.lower, region.shapes))]
        yield f"Each room is {a_or_an(join_words(shapes, 'or'))}."
    counted = [
        *((each.count, "patch", "patches", f" of {each.name}") for each in region.patches),
        *((each.count, "vein", "veins", f" of {each.name}") for each in region.veins),
        *((each.count, each.name, plural(each.name), "") for each in region.dots),
        (region.vaults, "vault", "vaults", ""),
    ]
    has = [
        f"{range_text(max(0, dice.least), dice.most)} {noun if dice.most == 1 else nouns}{rest}"
        for dice, noun, nouns, rest in counted
        if dice.most > 0
    ]
    if region.doors:
        has.append(f"{a_or_an(region.doors.name)} in {region.doors.share}% of its doorways")
    if has:
        yield f"A floor has {join_words(has)}."
