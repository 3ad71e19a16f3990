"""`opal list`: the entries as tables, and explained."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from opal.cli import entry_lookup
from opal.cli.launch import load_content
from opal.cli.options import Parser
from opal.cli.reports.tables import print_table
from opal.cli.reports.text import PAGE_COLUMNS, print_json, print_prose
from opal.content.model.pack import Content
from opal.content.model.templates import NO_MODE, ActorTemplate, NamedTemplate
from opal.content.parse import fields
from opal.content.parse.fields import EntryKind
from opal.content.parse.quoted_names import written_lines
from opal.core.dice import Dice
from opal.core.text import printable
from opal.sim.stats.spawn_chances import spawn_chances
from opal.ui.text.describe.entries import describe_for_author
from opal.ui.text.phrases import one_line

_GROUPS = {
    "npcs": fields.NPCS,
    "objects": fields.OBJECTS,
    "players": fields.PLAYERS,
    "counters": fields.COUNTERS,
    "statuses": fields.STATUSES,
    "effects": fields.EFFECTS,
    "tiles": fields.TILES,
    "vaults": fields.VAULTS,
    "regions": fields.REGIONS,
    "modes": fields.MODES,
    "game": fields.GAMES,
}
_DEFAULT_GROUPS = ("npcs", "objects")
_NAMED_GROUPS = [group for group in _GROUPS if group != "game"]  # Which a name alone is sought in.
_ALIASES = {"monsters": "npcs", "items": "objects", "rules": "game"}
_ALIASES |= {kind.noun.lower(): group for group, kind in _GROUPS.items()}


class _Listed(NamedTuple):
    template: NamedTemplate
    chances: dict[int, float] | None  # By floor, for an NPC or an object.


class _Roll(NamedTuple):
    dice: Dice
    least: int
    mean: float
    greatest: int

    @classmethod
    def of(cls, dice: Dice, percent: int) -> Self:
        least, most = dice.least * percent // 100, (dice.most * percent + 99) // 100
        return cls(dice, least, dice.mean * (percent / 100), most)


def main(arguments: list[str]) -> int:
    parser = Parser.of("list", "npcs rat")
    help = f"a KIND is one of {', '.join(_GROUPS)}"
    parser.add_argument("words", nargs="*", metavar="[KIND] [NAME]", help=help)
    parser.add_counts()
    parser.add_content()
    parser.add_mode()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)
    words = options.words
    first = _ALIASES.get(words[0].lower(), words[0].lower()) if words else ""
    if first in _GROUPS:
        groups, group_words, name = [first], words[:1], " ".join(words[1:])
    else:
        name = " ".join(words)
        groups, group_words = [*(_NAMED_GROUPS if name else _DEFAULT_GROUPS)], []

    content = load_content.content_with_warnings(options)
    entries = _entries(content, groups, options.npcs, options.objects)
    listing = {
        group: [each for each in found if name.casefold() in each.template.name.casefold()]
        for group, found in entries.items()
    }
    if name and not any(listing.values()):
        templates = [each.template for found in entries.values() for each in found]
        command = load_content.suggested_command("list", options, *group_words)
        raise entry_lookup.no_such_entry(name, templates, "entry", command)
    if options.json:
        plain = {
            group: [_as_json(content, entry, _GROUPS[group]) for entry in found]
            for group, found in listing.items()
            if found or group in (*_DEFAULT_GROUPS, first)
        }
        print_json(plain)
        return 0
    for group, found in listing.items():
        if (name or group == "game") and len(found) == 1:
            _print_entry(content, found[0], _GROUPS[group])
        elif group == "modes" and not content.modes and not name:
            print("This pack has no modes.")
        elif found or not name:
            _print_group(content, found, _GROUPS[group])
            # Its name is part of another's, so there is no other way to ask for it alone.
            for exact in (e for e in found if e.template.name.casefold() == name.casefold()):
                _print_entry(content, exact, _GROUPS[group])
    return 0


def _entries(
    content: Content, groups: Collection[str], npcs: int | None, objects: int | None
) -> dict[str, list[_Listed]]:
    chances = spawn_chances(content, npcs, objects) if set(groups) & set(_DEFAULT_GROUPS) else {}
    return {
        group: [_Listed(*pair) for pair in chances[group]]
        if group in chances
        else [_Listed(template, None) for template in _templates(content, group)]
        for group in groups
    }


def _templates(content: Content, group: str) -> Sequence[NamedTemplate]:
    return [content.game] if group == "game" else getattr(content.setting, group)


def _rolls(content: Content, template: NamedTemplate, kind: EntryKind) -> dict[str, _Roll]:
    """Returns an entry's dice by keyword, with what they give in the content's mode."""
    mode = content.mode_for(template) if isinstance(template, ActorTemplate) else NO_MODE
    shares = {"HP": mode.hp, "DAM": mode.damage}
    values = {key: field.value_in(template) for key, field in kind.fields.items()}
    return {k: _Roll.of(v, shares.get(k, 100)) for k, v in values.items() if isinstance(v, Dice)}


def _mean(roll: _Roll) -> str:
    return f"{roll.mean:.1f}".removesuffix(".0")


def _range(roll: _Roll) -> str:
    least, most = roll.least, roll.greatest
    return _mean(roll) if least == most else f"{least}/{_mean(roll)}/{most}"


def _percent(chance: float) -> str:
    return "-" if not chance else "<1" if chance < 0.005 else f"{100 * chance:.0f}"


def _roll_ranges(content: Content, template: NamedTemplate, kind: EntryKind) -> str:
    rolls = _rolls(content, template, kind).items()
    return "  ".join(f"{key}\xa0{_range(roll)}" for key, roll in rolls if roll.dice)


def _print_group(content: Content, entries: Sequence[_Listed], kind: EntryKind) -> None:
    if kind in (fields.NPCS, fields.OBJECTS):
        headers = ["least/mean/greatest", "floor:chance to meet it, %"]
        rows = [
            [t.name, _roll_ranges(content, t, kind), _floor_chances(c or {})] for t, c in entries
        ]
    else:
        headers = ["what it does"]
        rows = [[template.name, _summary(content, template, kind)] for template, _ in entries]
    print_table([kind.noun, *headers], rows)
    print()


def _floor_chances(chances: dict[int, float]) -> str:
    return " ".join(f"{floor}:{_percent(p)}" for floor, p in chances.items() if p) or "by name only"


def _summary(content: Content, template: NamedTemplate, kind: EntryKind) -> str:
    opening = [f"{_roll_ranges(content, template, kind)}."] if kind is fields.PLAYERS else []
    if kind is fields.MODES:
        default = "The default." if template is content.modes[0] else ""
        opening = [*filter(None, [default, one_line(template.description)])]
    return " ".join([*opening, *describe_for_author(content, template, alone=True)])


def _print_entry(content: Content, entry: _Listed, kind: EntryKind) -> None:
    template, chances = entry
    rolls = {key: roll for key, roll in _rolls(content, template, kind).items() if roll.dice}
    for key, field in kind.fields.items():
        value = field.value_in(template)
        is_given = any(value) if key == "CURSED" else value  # Its share, and the dice after it.
        if is_given and key not in rolls and key != "DESC":
            for line in written_lines(field, value):
                print(f"{key:6} {printable(line)}")
    paragraphs = [one_line(template.description), *describe_for_author(content, template)]
    print_prose(*filter(None, paragraphs), columns=PAGE_COLUMNS)
    print()
    if rolls:
        rows = ([key, r.dice, r.least, _mean(r), r.greatest] for key, r in rolls.items())
        print_table(["roll", "dice", ">least", ">mean", ">greatest"], rows)
        print()
    if chances:
        headers = ["floor", *(f">{floor}" for floor in chances)]
        print_table(headers, [["chance to meet it, %", *map(_percent, chances.values())]])


def _as_json(content: Content, entry: _Listed, kind: EntryKind) -> dict[str, Any]:
    template, chances = entry
    plain: dict[str, Any] = {
        "name": template.name,
        "explanation": describe_for_author(content, template),
        "rolls": {
            key: roll._asdict() | {"dice": str(roll.dice)}
            for key, roll in _rolls(content, template, kind).items()
        },
    }
    if chances is not None:
        plain["chance_by_floor"] = {floor: round(chance, 4) for floor, chance in chances.items()}
    return plain
