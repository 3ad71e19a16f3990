"""Describes an entry of any kind outside a game, as `opal list` does."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import (
    ActorTemplate,
    CounterTemplate,
    EffectTemplate,
    GameTemplate,
    LegendOption,
    ModeTemplate,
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
from opal.engine.effects.describe import IT, YOU, Noun
from opal.engine.name_forms import a_or_an, plural, range_text
from opal.ui.text.describe import game_rules, npcs, objects
from opal.ui.text.describe.effects import BEARER, effect_text
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.describe.tiles import tile_text
from opal.ui.text.describe.traits import counter_bonuses, status_text
from opal.ui.text.phrases import with_count

_EFFECT_USERS = {EffectUser.WAND: "A wand", EffectUser.NPC: "An NPC"}
_NOUNS = {LegendKind.NPC: "NPC", LegendKind.OBJ: "object"}
_LAYOUTS = {Layout.GRID: "a grid of up to nine rooms", Layout.MAZE: "a maze"}
_OFFERS = {Offer.CHOICE: " as one of a choice", Offer.SALE: " for sale"}


def describe_entry(content: Content, entry: NamedTemplate, *, alone: bool = False) -> list[str]:
    """Returns paragraphs on an entry and then, unless it is to stand `alone`, a glossary."""
    user = IT if isinstance(entry, TileTemplate) else Noun("its user")
    user = YOU if isinstance(entry, GameTemplate | ModeTemplate) else user
    terms = () if alone else glossary(content, entry, user=user, power=None)
    match entry:
        case ActorTemplate():
            return npcs.actor_traits(content, entry) if alone else npcs.describe(content, entry)
        case ObjectTemplate():
            return [*_object_facts(content, entry), *objects.describe(content, entry)]
        case CounterTemplate():
            sentences = game_rules.counter_sentences(content, entry, BEARER)
            return [game_rules.counter_range(entry), *sentences, *terms]
        case GameTemplate():
            return [*game_rules.game_sentences(content), *terms] or ["It has the usual rules."]
        case ModeTemplate():
            sentences = game_rules.mode_sentences(content, entry)
            return [*sentences, *terms] or ["It changes nothing."]
        case StatusTemplate():
            others = (each for each in terms if not each.startswith(f"{capitalize(entry.name)}:"))
            return [capitalize(status_text(content, entry)), *others]
        case EffectTemplate():
            forms = [
                f"{who} uses {join_words(names, 'or')} instead."
                for kind, who in _EFFECT_USERS.items()
                if (names := entry.forms_for(kind)) != [entry.name]
            ]
            return [capitalize(effect_text(content, entry, user, None)), *forms, *terms]
        case TileTemplate():
            return [tile_text(content, entry), *terms]
        case VaultTemplate():
            return [" ".join(_vault_facts(entry)), *terms]
        case RegionTemplate():
            return [" ".join(_region_facts(entry)), *terms]
    return []


def describe_for_author(
    content: Content, entry: NamedTemplate, *, alone: bool = False
) -> list[str]:
    """Describes an entry with its secrets: hidden statuses and counters, and what it may say."""
    paragraphs = describe_entry(_with_nothing_hidden(content), entry, alone=alone)
    paragraphs += [f'It may say "{step.name}".' for step in steps_of(entry) if step.verb == "SAY"]
    is_hidden = isinstance(entry, StatusTemplate) and entry.hidden
    if isinstance(entry, CounterTemplate) and entry.label:
        paragraphs.append(f"The player sees it as {entry.label}.")
    elif is_hidden or isinstance(entry, CounterTemplate):
        paragraphs.append("The player is never told of it.")
    return paragraphs


@per_content
def _with_nothing_hidden(content: Content) -> Content:
    """Returns a copy of the content in which no status is HIDDEN, and each counter has SHOW."""
    statuses = tuple(replace(status, hidden=False) for status in content.statuses)
    counters = tuple(replace(each, label=each.label or each.name) for each in content.counters)
    return replace(content, setting=replace(content.setting, statuses=statuses, counters=counters))


def _object_facts(content: Content, template: ObjectTemplate) -> Iterator[str]:
    """Yields what a game shows in the numbers of each object, once it is rolled."""
    if bonuses := counter_bonuses(content, template.has):
        yield f"While worn, it gives {join_words(bonuses)}."
    yield from objects.variation(content, template)


def _vault_facts(vault: VaultTemplate) -> Iterator[str]:
    yield f"Depth {vault.depth}{', in every game' if vault.always and not vault.one_of else ''}."
    if vault.one_of:
        yield f"A game has {'just' if vault.always else 'at most'} one of {vault.one_of}."
    yield f"It is {max(map(len, vault.rows))} by {len(vault.rows)}."
    drawing, holds = "".join(vault.rows), Counter[str]()
    for meaning in vault.legend:
        options = join_words([*map(_option_text, meaning.options)], "or")
        offers = "".join(words for offer, words in _OFFERS.items() if offer in meaning.offers)
        holds[options + offers] += drawing.count(meaning.symbol)
    if things := [with_count(words, n) for words, n in holds.items() if n]:
        yield f"It holds {'; '.join(things)}."


def _option_text(option: LegendOption) -> str:
    word = option.name.upper()
    if not option.is_random:
        return option.name
    noun = _NOUNS[option.kind]
    return {ANY: f"any {noun}", RARE: f"a rare {noun}"}.get(word, f"any {word.lower()}")


def _region_facts(region: RegionTemplate) -> Iterator[str]:
    yield f"Depth {region.depth}."
    if region.layouts != (Layout.ROOMS,):
        layouts = [*dict.fromkeys(_LAYOUTS.get(each, each.lower()) for each in region.layouts)]
        yield f"It is laid out as {join_words(layouts, 'or')}."
    if region.stairs == 1:
        yield "It has one way down."
    if region.size:
        yield f"It is at most {region.size.width} by {region.size.height} cells."
    if Layout.ROOMS in region.layouts:
        shapes = [*dict.fromkeys(map(str.lower, region.shapes))]
        yield f"Each room is {a_or_an(join_words(shapes, 'or'))}."
    if region.lit and region.layouts != (Layout.MAZE,):
        share = "Every room is" if region.lit == 100 else f"{region.lit}% of its rooms are"
        yield f"{share} lit, and so seen whole from inside."
    features = [
        *((each.count, "patch", "patches", f" of {each.name}") for each in region.patches),
        *((each.count, "vein", "veins", f" of {each.name}") for each in region.veins),
        *((each.count, each.name, plural(each.name), "") for each in region.dots),
        (region.vaults, "vault", "vaults", ""),
    ]
    has = [
        f"{range_text(max(0, dice.least), dice.most)} {noun if dice.most == 1 else nouns}{rest}"
        for dice, noun, nouns, rest in features
        if dice.most > 0
    ]
    has += [f"{a_or_an(each.name)} in {each.share}% of its doorways" for each in region.all_doors]
    if has:
        yield f"A floor has {join_words(has)}."
