"""`opal list`: the entries as a table."""

import json
from collections.abc import Sequence
from typing import Any

from opal.cli import naming, sources
from opal.cli.options import Parser
from opal.cli.output import print_table
from opal.content.fields import NPCS, OBJECTS, Kind
from opal.content.templates import Template
from opal.core.dice import Dice
from opal.core.text import printable, wrap
from opal.sim.chances import meeting_chances

_GROUPS = {"npcs": NPCS, "objects": OBJECTS}
_ALIASES = {"npc": "npcs", "monsters": "npcs", "object": "objects", "items": "objects"}
_Entry = tuple[Template, dict[int, float]]


def main(arguments: list[str]) -> int:
    parser = Parser.of("list", "npcs rat")
    parser.add_argument("words", nargs="*", metavar="[npcs|objects] [NAME]", help="which to list")
    parser.add_counts()
    parser.add_content()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)
    words = options.words
    first = _ALIASES.get(words[0].lower(), words[0].lower()) if words else ""
    groups = [first] if first in _GROUPS else [*_GROUPS]
    words = words[first in _GROUPS :]
    name = " ".join(words)

    content = sources.content_aloud(options)
    chances = meeting_chances(content, options.npcs, options.objects)
    listing = {
        group: [entry for entry in chances[group] if name.casefold() in entry[0].name.casefold()]
        for group in groups
    }
    if name and not any(listing.values()):
        raise naming.no_such(name, [t for group in groups for t, _ in chances[group]], "entry")
    if options.json:
        plain = {g: [_plain(e, _GROUPS[g]) for e in entries] for g, entries in listing.items()}
        print(json.dumps(plain, indent=2))
        return 0
    for group, entries in listing.items():
        if name and len(entries) == 1:
            _print_entry(entries[0], _GROUPS[group])
        elif entries or not name:
            _print_group(entries, _GROUPS[group])
    return 0


def _rolls(template: Template, kind: Kind) -> dict[str, Dice]:
    values = {key: getattr(template, field.attribute) for key, field in kind.fields.items()}
    return {key: dice for key, dice in values.items() if isinstance(dice, Dice)}


def _mean(dice: Dice) -> str:
    return f"{dice.mean:.1f}".removesuffix(".0")


def _range(dice: Dice) -> str:
    return _mean(dice) if dice.least == dice.most else f"{dice.least}/{_mean(dice)}/{dice.most}"


def _percent(chance: float) -> str:
    return "-" if not chance else "<1" if chance < 0.005 else f"{100 * chance:.0f}"


def _print_group(entries: Sequence[_Entry], kind: Kind) -> None:
    print_table(
        [kind.noun, "least/mean/greatest", "floor:chance to meet it, %"],
        (
            [
                template.name,
                "  ".join(f"{k}\xa0{_range(d)}" for k, d in _rolls(template, kind).items() if d),
                " ".join(f"{floor}:{_percent(p)}" for floor, p in chances.items() if p),
            ]
            for template, chances in entries
        ),
    )
    print()


def _print_entry(entry: _Entry, kind: Kind) -> None:
    template, chances = entry
    rolls = _rolls(template, kind)
    for key, field in kind.fields.items():
        value = getattr(template, field.attribute)
        if value and key not in rolls and key != "DESC":
            print(f"{key:7}{printable(field.write(value))}")
    print(*wrap(printable(" ".join(template.description.split())), 76), "", sep="\n")
    print_table(
        ["roll", "dice", ">least", ">mean", ">greatest"],
        ([key, dice, dice.least, _mean(dice), dice.most] for key, dice in rolls.items() if dice),
    )
    print()
    print_table(
        ["floor", *(f">{floor}" for floor in chances)],
        [["chance to meet it, %", *map(_percent, chances.values())]],
    )


def _plain(entry: _Entry, kind: Kind) -> dict[str, Any]:
    template, chances = entry
    return {
        "name": template.name,
        "rolls": {
            key: {"dice": str(dice), "least": dice.least, "mean": dice.mean, "greatest": dice.most}
            for key, dice in _rolls(template, kind).items()
        },
        "chance_by_floor": {floor: round(chance, 4) for floor, chance in chances.items()},
    }
