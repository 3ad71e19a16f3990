"""The names under which classes, fields and enum members are stored.

Each row gives a class's stored name, and then its fields or members in their stored order. To
rename one in the code and change nothing on disk, write `stored=attribute` in place of its word.
An enum that has no row is made of words of the pack language, and is stored as those words.
"""

from typing import NamedTuple

from opal.content.model import pack, steps, templates
from opal.core.dice import Dice
from opal.core.geometry.grid import Direction
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.events import Outcome
from opal.engine.model.actor import Actor, Power, Windup
from opal.engine.model.floor import Floor, Glimpse, Memory
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item
from opal.engine.model.looks import Look, Looks
from opal.engine.model.map.secrets import Secrets
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.map.tiles import Flow, Tiles
from opal.engine.model.run_record import Milestone, RunKind, Trophy
from opal.engine.model.scheduler import Scheduler
from opal.engine.model.stats import Damage
from opal.engine.model.world import Choice, World
from opal.engine.rules.lair import Lair
from opal.storage.summary import Summary

_NAMED = "name description"
_WEIGHTED = f"{_NAMED} colors rarity depth"
_PLACED = f"{_WEIGHTED} regions always"
_ENTITY = f"{_PLACED} effect dodge resists triggers glow"
_ACTOR = f"{_ENTITY} symbol hp damage speed abilities accuracy more_effects side soak has"

_ROWS: dict[type, str] = {
    # A pack.
    pack.Content: "Content: npcs objects setting source mode=mode_name",
    pack.Setting: "Setting: game players statuses effects regions tiles vaults counters modes",
    pack.Source: "Source: pack npc_desc obj_desc checksum",
    templates.GameTemplate: f"""GameTemplate: {_NAMED} base removals win lose floor floors npcs
        growth crowd objects noise cycle kill die triggers looks slots kill_heal moves stairs
        symbols""",
    templates.ModeTemplate: f"ModeTemplate: {_NAMED} npcs objects hp damage triggers",
    templates.NpcTemplate: f"NpcTemplate: {_ACTOR} groups lair_chance hidden disguise",
    templates.PlayerTemplate: f"PlayerTemplate: {_ACTOR} noise wear carry skills sight",
    templates.ObjectTemplate: f"""ObjectTemplate: {_ENTITY} type attribute damage defence hit
        speed value weight noise artifact grants strikes ammo soak plus cursed skills
        no_attribute cursed_plus has aimed symbol""",
    templates.StatusTemplate: f"""StatusTemplate: {_NAMED} colors damage dodge hit sight speed noise
        abilities stops resists triggers then hidden quiet soak skills has glow""",
    templates.CounterTemplate: f"""CounterTemplate: {_NAMED} bounds start label damage dodge hit
        sight soak speed per triggers""",
    templates.EffectTemplate: f"""EffectTemplate: {_NAMED} steps colors verb aim range whom local
        cooldown windup forms costs pools rarity only""",
    templates.RegionTemplate: f"""RegionTemplate: {_WEIGHTED} layouts shapes loops dead_ends area
        patches veins dots doors vaults npcs objects lit more_doors stairs size ground""",
    templates.TileTemplate: f"""TileTemplate: {_NAMED} symbols colors back layer blocks cost dry
        light spread lasts then needs triggers rank hidden glow""",
    templates.VaultTemplate: f"VaultTemplate: {_PLACED} rows legend fixed one_of",
    templates.Aim: "Aim: shape radius through",
    templates.Glow: "Glow: color radius",
    templates.Depth: "Depth: first last",
    templates.DoorChance: "Doors: share name",
    templates.LegendOption: "Filling: kind name",
    templates.LegendLine: "Meaning: symbol options offers",
    templates.Quantity: "Portion: count name forever",
    templates.Size: "Size: width height",
    templates.Bounds: "Bounds: least most",
    templates.Plus: "Plus: dice numbers counters",
    templates.TaggedName: "Reference: word=tag name",
    templates.Resistance: "Resist: name share",
    steps.Trigger: "Trigger: event steps chance conditions levels",
    steps.Step: "Step: verb amount name on_self nearby on_killer names pool",
    steps.Condition: "Condition: test=kind number name negated comparison asks_for_player",
    steps.ConditionKind: "Test: BELOW EVERY ONCE IF IF_TARGET IF_WEARS IF_KNOWS IN AS",
    steps.UserStat: "Own: DAM ATTR",
    steps.Percent: "Percent: share",
    steps.CounterValue: "CounterValue: name",
    steps.Forever: "Forever:",
    Dice: "Dice: base count sides",
    # A game.
    World: """World: content seed rng player npc_count object_count floors inherited=preset_terrains
        entrance depth turn moves=player_moves kills met_npcs=unique_npcs_made
        met_objects=unique_objects_made met_vaults=used_vaults met_tiles=seen_tiles last_id fog
        outcome standing=run_kind milestones trophies choices passed_over""",
    Actor: """Actor: id template cell base_hp base_speed base_dodge side wounds kit loot statuses
        cooldowns windups tallies=trigger_counts dormant trail=tracking_turns heard=heard_noise
        alert provoked summoned tamed counters learned hidden disguise""",
    Windup: "Windup: effect title power centre cells turns moves=player_moves",
    Power: "Power: damage strength",
    Damage: "Damage: dice percent soak scale",
    Kit: "Kit: pack worn studied gold keys prizes looks",
    Looks: "Looks: dealt all_told",
    Look: "Look: kind name value weight known",
    Choice: "Choice: power effects how_many object_type title weighted",
    Item: """Item: id template attribute defence dodge hit speed value weight dropped gems sale lot
        soak plus cursed identified""",
    Floor: """Floor: terrain region npcs piles trodden=visited_piles unnoticed=changed_piles
        scheduler memory fallen""",
    TerrainMap: "Terrain: hardness rooms ups downs secrets tiles vaults lit_rooms",
    Secrets: "Secrets:",
    Lair: "Lair: caves tunnels pits roosts entrance den",
    Tiles: "Tiles: cells clock ends=expiries flows tallies=trigger_counts spent hidden",
    Flow: "Flow: tile began reached",
    Scheduler: "Scheduler: now tickets heap",
    Memory: "Memory: known open piles tiles entered",
    Glimpse: "Glimpse: top count trodden=visited price choice declined",
    Outcome: "Outcome: won npc cause verbatim",
    Milestone: "Milestone: depth turn hp max_hp",
    Trophy: "Trophy: npc depth max_hp",
    RunKind: "Standing: USUAL DAILY DEBUG PRACTICE",
    # A journal.
    Summary: """Summary: game seed turn depth score won foe checksum standing=run_kind
        edition the_foe verbatim player mode usual_mode""",
    actions.Move: "Move: direction",
    actions.Close: "Close: direction",
    actions.Rest: "Rest:",
    actions.Descend: "Descend:",
    actions.Ascend: "Ascend:",
    actions.Use: "Use: index target",
    actions.UseSkill: "UseSkill: name target",
    actions.Choose: "Choose: index",
    actions.Fire: "Fire: target",
    actions.Throw: "Throw: index target",
    actions.Wear: "Wear: index slot",
    actions.TakeOff: "TakeOff: slot",
    actions.Drop: "Drop: index",
    actions.Destroy: "Destroy: index",
    actions.PickUp: "PickUp: position",
    actions.Swap: "Swap: position index",
    actions.ToggleFog: "ToggleFog:",
    actions.Teleport: "Teleport: target",
    actions.Do: "Do: step target own_side",
    Direction: "Direction: NORTH EAST SOUTH WEST NORTHEAST SOUTHEAST SOUTHWEST NORTHWEST",
    Slot: """Slot: AMULET ARMOR BOOTS CLOAK GLOVES HELMET LIGHT OFFHAND RANGED LEFT_RING RIGHT_RING
        WEAPON""",
}

# A value of one of these types may be of any subclass that has a row, and is stored with its name.
FAMILIES = (Secrets, Command)


class StoredClass(NamedTuple):
    """The stored names of one dataclass or enum."""

    name: str
    attributes: dict[str, str]  # The name in the code of each field or member, by its stored name.


def _parse(row: str) -> StoredClass:
    name, words = row.split(":")
    pairs = (word.partition("=") for word in words.split())
    return StoredClass(name, {stored: attribute or stored for stored, _, attribute in pairs})


SCHEMA = {kind: _parse(row) for kind, row in _ROWS.items()}
