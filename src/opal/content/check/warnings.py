"""Warns of entries that never appear, floors with nothing to draw, and games that can't be won.

Only the top layer's entries get warnings, since an author can't mend a base.
"""

from collections.abc import Iterator, Sequence

from opal.content.check import game_rules, pools
from opal.content.check.unmatched_words import check_words
from opal.content.link.assembly import LinkedPack
from opal.content.link.layers import PackLayer, key_of
from opal.content.link.references import references_in
from opal.content.model import quest, templates
from opal.content.model.dependencies import can_appear, steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import Depth, VaultTemplate, WeightedTemplate
from opal.content.model.vocabulary import USABLE_TYPES
from opal.content.parse import fields
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry


def check_warnings(linked: LinkedPack, top: PackLayer) -> None:
    """Adds warnings about the game as a whole to the reports of the top layer's files."""
    if any(document.report.errors for document in top.documents):
        return  # A broken entry may be the very one that seems to be lacking.
    content = linked.content
    entries = [entry for entry in top.entries if entry.template]
    unreferenced = _unreferenced(entries, linked)
    for entry in entries:
        _check_appearance(entry, entry in unreferenced, content)
    check_words(entries, unreferenced, linked)
    _check_depths(entries, content)
    game_rules.check_warnings(entries, content)
    pools.check_warnings(entries, content)
    for document in top.documents:
        if not (document.entries or document.test_blocks):
            result = f", so the game has no {document.kind.plural}" if top.replaces else ""
            document.report.warn_of_loss(document.header, f"the file has no entries{result}")
    if (npc_file := _first_with(fields.NPCS, top)) and not _can_be_won(content):
        npc_file.report.warn(npc_file.header, "no NPC has ABIL BOSS, so the game can't be won")
    _check_coverage(fields.NPCS, content.npcs, top, content)
    _check_coverage(fields.OBJECTS, content.objects, top, content)
    _check_coverage(fields.REGIONS, content.setting.regions, top, content)
    _check_prizes(entries, linked)


def _unreferenced(entries: Sequence[Entry], linked: LinkedPack) -> set[Entry]:
    """Returns those of some entries that no entry in use names. A POOL has its own warning."""
    named = {key_of(fields.EFFECTS, name) for name in USABLE_TYPES.values() if name}
    named |= {key_of(fields.TILES, each.doors.name) for each in linked.content.setting.regions}
    named |= {key_of(fields.EFFECTS, e.name) for e in linked.content.setting.effects if e.pools}
    for entry in linked.entries:
        named |= {key_of(kind, name) for kind, name, _ in references_in(entry)}
        named.add(key_of(entry.kind, entry.values.get("like", "")))
    return {entry for entry in entries if key_of(entry.kind, entry.name) not in named}


def _check_appearance(entry: Entry, is_unreferenced: bool, content: Content) -> None:
    template = entry.template
    if isinstance(template, VaultTemplate) and template.always:
        return
    needs_reference = entry.kind in (fields.STATUSES, fields.EFFECTS, fields.TILES)
    if entry.kind is fields.COUNTERS and is_unreferenced:
        entry.report.warn(entry.spans["NAME"], "this never changes: nothing names it")
    if isinstance(template, templates.EntityTemplate):
        needs_reference = "RRTY" in entry.spans and not can_appear(template)
    if isinstance(template, templates.RegionTemplate | VaultTemplate) and not template.spawn_weight:
        entry.report.warn(entry.spans["RRTY"], "this never appears; give RRTY a number")
    elif isinstance(template, VaultTemplate):
        regions = [content.region[name] for name in template.regions] or content.setting.regions
        if not any(region.vaults.most > 0 for region in regions):
            message = "this never appears: no region that it fits has a line such as VAULTS 1d2"
            entry.report.warn(entry.spans["NAME"], message)
    elif needs_reference and is_unreferenced:
        entry.report.warn(entry.spans["NAME"], "this never appears: nothing names it")


def _check_depths(entries: Sequence[Entry], content: Content) -> None:
    """Warns of each DEPTH that no game comes to."""
    bosses = [(floor, npc.name) for npc in content.npcs if (floor := content.boss_floor(npc))]
    boss_floor, boss = min(bosses, default=(None, None))
    for entry in entries:
        if not (isinstance(entry.template, WeightedTemplate) and "DEPTH" in entry.spans):
            continue
        depth = entry.template.depth
        regions = [content.region[name] for name in getattr(entry.template, "regions", ())]
        overlaps = any(depth.first in each.depth or each.depth.first in depth for each in regions)
        if content.bottom and depth.first > content.bottom:
            reason = "as FLOORS says" if content.game.floors else "where the boss is"
            message = f"this never appears: the deepest floor is {content.bottom}, {reason}"
        elif regions and not overlaps and not content.game.cycle:
            message = "this never appears: its DEPTH and that of its REGION have no floor in common"
        elif boss_floor and depth.first > boss_floor:
            condition = f"the boss {boss} is left alive on floor {boss_floor}"
            message = f"this never appears unless {condition}"
        else:
            continue
        entry.report.warn(entry.spans["DEPTH"], message)


def _first_with(kind: fields.EntryKind, layer: PackLayer) -> Document | None:
    """Returns the first file of a layer that has an entry of some kind."""
    found = (doc for doc in layer.documents for each in doc.entries if each.kind.key == kind.key)
    return next(found, None)


def _can_be_won(content: Content) -> bool:
    steps = (step for entry in content.entries() for step in steps_of(entry))
    return any(npc.boss for npc in content.npcs) or any(step.verb == "WIN" for step in steps)


def _check_coverage(
    kind: fields.EntryKind, pool: Sequence[WeightedTemplate], top: PackLayer, content: Content
) -> None:
    """Warns of the floors on which no entry of one kind can be drawn."""
    document = _first_with(kind, top)
    for gap in _gaps([template.depth for template in pool if template.spawn_weight]):
        if document and (content.bottom is None or gap.first <= content.bottom):
            floors = "floor" if gap.first == gap.last else "floors"
            message = f"no {kind.noun} can appear on {floors} {gap}; widen a DEPTH"
            document.report.warn(document.header, message)


def _gaps(depths: list[Depth]) -> Iterator[Depth]:
    covered = 0
    for depth in sorted(depths, key=lambda depth: depth.first):
        if depth.first > covered + 1:
            yield Depth(covered + 1, depth.first - 1)
        if depth.last is None:
            return
        covered = max(covered, depth.last)


def _check_prizes(entries: Sequence[Entry], linked: LinkedPack) -> None:
    """Warns of a prize that a tile needs and a game may lack. Unlike a key, none is supplied."""
    content = linked.content
    prizes = {
        entry: prize
        for entry in entries
        if isinstance(entry.template, templates.TileTemplate)
        and (prize := quest.prize_for(content, entry.template))
    }
    if not prizes:
        return
    given = {  # By a step such as DROP, or in a player's kit.
        mention.name.casefold()
        for entry in linked.entries
        if entry.template and entry.kind is not fields.VAULTS
        for mention in fields.mentions_in(entry.template, apart_from=["NEEDS"])
        if mention.kind == "object"
    }
    for entry, prize in prizes.items():
        is_placed = prize.always or any(quest.vaults_holding(content, prize))
        if not is_placed and prize.name.casefold() not in given:
            advice = "give it ALWAYS and a DEPTH, or draw it in a vault that has ALWAYS"
            entry.report.warn(entry.spans["NEEDS"], f"a game may have no {prize.name}; {advice}")
