"""Warnings about how the entries of a whole game fit together.

They are only about the author's own entries, since nobody can mend a base.
"""

from collections.abc import Iterator, Sequence

from opal.content.check.names import names_in
from opal.content.check.unmatched_words import check_words
from opal.content.link.assembly import LinkedPack
from opal.content.link.layers import PackLayer
from opal.content.model import quest
from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import (
    Depth,
    EntityTemplate,
    RegionTemplate,
    TileTemplate,
    VaultTemplate,
    WeightedTemplate,
)
from opal.content.model.vocabulary import USABLE_TYPES
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry
from opal.content.parse.fields import (
    EFFECTS,
    NPCS,
    OBJECTS,
    REGIONS,
    STATUSES,
    TILES,
    VAULTS,
    mentions_in,
)


def review(linked: LinkedPack, own: PackLayer) -> None:
    """Adds the warnings to the reports of the top layer's files."""
    if any(document.report.errors for document in own.documents):
        return  # A broken entry may be the very one that seems to be lacking.
    entries = [entry for entry in own.entries if entry.template]
    unnamed = _unnamed(entries, linked)
    _check_appearance(entries, unnamed, linked)
    check_words(entries, unnamed, linked)
    stop = _first_boss(linked.content)
    for entry in entries:
        if isinstance(entry.template, WeightedTemplate) and "DEPTH" in entry.spans:
            _check_depth(entry, entry.template, linked.content, stop)
    for document in own.documents:
        if not document.entries:
            lack = f", so the game has no {document.kind.plural}" * bool(own.replaces)
            document.report.warn_of_loss(document.header, f"the file has no entries{lack}")
    _check_floors(own.documents, linked)
    _check_exits(entries, linked)


def _unnamed(entries: Sequence[Entry], linked: LinkedPack) -> set[Entry]:
    """Returns those of some entries that no other names."""
    named = {(EFFECTS.key, name.casefold()) for name in filter(None, USABLE_TYPES.values())}
    named |= {(TILES.key, each.doors.name.casefold()) for each in linked.content.setting.regions}
    for entry in linked.entries:
        named |= {(kind.key, mention.name.casefold()) for kind, mention, _ in names_in(entry)}
    return {entry for entry in entries if (entry.kind.key, entry.name.casefold()) not in named}


def _check_appearance(entries: Sequence[Entry], unnamed: set[Entry], linked: LinkedPack) -> None:
    for entry in entries:
        template = entry.template
        never = isinstance(template, EntityTemplate) and not (
            template.spawn_weight or template.always
        )
        only_by_name = entry.kind in (STATUSES, EFFECTS, TILES) or (never and "RRTY" in entry.spans)
        if isinstance(template, VaultTemplate) and template.always:
            continue
        if isinstance(template, RegionTemplate | VaultTemplate) and not template.spawn_weight:
            entry.report.warn(entry.spans["RRTY"], "this never appears; give RRTY a number")
        elif isinstance(template, VaultTemplate) and not _has_room(template, linked.content):
            message = "this never appears: no region that it fits has a line such as VAULTS 1d2"
            entry.report.warn(entry.spans["NAME"], message)
        elif only_by_name and entry in unnamed:
            entry.report.warn(entry.spans["NAME"], "this never appears: nothing names it")


def _has_room(vault: VaultTemplate, content: Content) -> bool:
    regions = [content.region[name] for name in vault.regions] or content.setting.regions
    return any(region.vaults.most > 0 for region in regions)


def _first_boss(content: Content) -> tuple[int, str] | None:
    return min(
        ((f, npc.name) for npc in content.npcs if (f := content.boss_floor(npc))), default=None
    )


def _check_depth(
    entry: Entry, template: WeightedTemplate, content: Content, boss: tuple[int, str] | None
) -> None:
    first, bottom = template.depth.first, content.bottom
    regions = [content.region[name] for name in getattr(template, "regions", ())]
    if bottom and first > bottom:
        reason = "as FLOORS says" if content.game.floors else "where the boss is"
        message = f"this never appears: the deepest floor is {bottom}, {reason}"
    elif regions and not content.game.cycle and not any(_meet(template, r) for r in regions):
        message = "this never appears: its DEPTH and that of its REGION have no floor in common"
    elif boss and first > boss[0]:
        message = f"this never appears unless the boss {boss[1]} is left alive on floor {boss[0]}"
    else:
        return
    entry.report.warn(entry.spans["DEPTH"], message)


def _meet(one: WeightedTemplate, other: WeightedTemplate) -> bool:
    return one.depth.first in other.depth or other.depth.first in one.depth


def _check_floors(documents: Sequence[Document], linked: LinkedPack) -> None:
    content, bottom = linked.content, linked.content.bottom
    groups: list[Sequence[WeightedTemplate]] = [
        content.npcs,
        content.objects,
        content.setting.regions,
    ]
    for kind, templates in zip((NPCS, OBJECTS, REGIONS), groups, strict=True):
        home = next((d for d in documents if any(e.kind.key == kind.key for e in d.entries)), None)
        if home is None:
            continue
        if kind is NPCS and not _can_be_won(linked):
            home.report.warn(home.header, "no NPC has ABIL BOSS, so the game can't be won")
        for gap in _gaps([template.depth for template in templates if template.spawn_weight]):
            if bottom is None or gap.first <= bottom:
                floors = "floor" if gap.first == gap.last else "floors"
                message = f"no {kind.noun} can appear on {floors} {gap}; widen a DEPTH"
                home.report.warn(home.header, message)


def _check_exits(entries: Sequence[Entry], linked: LinkedPack) -> None:
    """Warns of a prize that a tile needs and a game may lack. Unlike a key, none is supplied."""
    content = linked.content
    prizes = {
        entry: prize
        for entry in entries
        if isinstance(entry.template, TileTemplate)
        and (prize := quest.prize_for(content, entry.template))
    }
    if not prizes:
        return
    given = {  # By a step such as DROP, or in a player's kit.
        mention.name.casefold()
        for entry in linked.entries
        if entry.template and entry.kind is not VAULTS
        for mention in mentions_in(entry.template, apart_from=["NEEDS"])
        if mention.kind == "object"
    }
    for entry, prize in prizes.items():
        if not (
            prize.always
            or prize.name.casefold() in given
            or any(quest.vaults_holding(content, prize))
        ):
            advice = "give it ALWAYS and a DEPTH, or draw it in a vault that has ALWAYS"
            entry.report.warn(entry.spans["NEEDS"], f"a game may have no {prize.name}; {advice}")


def _can_be_won(linked: LinkedPack) -> bool:
    for entry in linked.content.entries():
        if any(step.verb == "WIN" for step in steps_of(entry)):
            return True
    return any(npc.boss for npc in linked.content.npcs)


def _gaps(depths: list[Depth]) -> Iterator[Depth]:
    covered = 0
    for depth in sorted(depths, key=lambda depth: depth.first):
        if depth.first > covered + 1:
            yield Depth(covered + 1, depth.first - 1)
        if depth.last is None:
            return
        covered = max(covered, depth.last)
