"""`opal duel`: one NPC, fought many times."""

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from opal import api
from opal.cli import lookup
from opal.cli.launch import load_content
from opal.cli.options import Parser, whole_number
from opal.cli.reports.tables import interval, progress
from opal.content.model.templates import PlayerTemplate
from opal.core.english import count_noun, join_words
from opal.core.text import printable
from opal.engine.english import the
from opal.sim.duel import MAX_DUEL_TURNS, DuelReport
from opal.terminal.signals import interruptible


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser.of("duel", '"pit pony" --wear "coal shovel" "moleskin jacket"')
    parser.add_argument("npc", nargs="?", metavar="NPC", help="its name, or enough of it")
    for flag, help in (
        ("--wear", "what the player wears"),
        ("--carry", "flasks, shot and the like"),
    ):
        parser.add_argument(
            flag, nargs="+", action="extend", default=[], metavar="OBJECT", help=help
        )
    parser.add_argument(
        "--floor",
        type=whole_number(1, 1000),
        metavar="N",
        help="fight with the gear, pack and HP that the bot has on arriving there",
    )
    parser.add_argument(
        "--fights", type=whole_number(1, 10**6), default=500, metavar="N", help="default: 500"
    )
    parser.add_seed("default: 0")
    parser.add_content()
    parser.add_character()
    parser.add_json()
    options = parser.parse_args(arguments)

    if options.npc is None:  # The last list of objects has taken it, or it is missing.
        lists = [
            options.wear if word.startswith("--w") else options.carry
            for word in arguments
            if word.startswith(("--w", "--c"))
        ]
        options.npc = lists[-1].pop() if lists and lists[-1][1:] else parser.error("name an NPC")
    return options


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    content = load_content.content_with_warnings(options)
    listing = load_content.suggested_command("list", options)
    npc = lookup.find_entry(options.npc, content.npcs, "NPC", listing)
    gear, supplies = (
        [lookup.find_entry(name, content.objects, "object", listing) for name in names]
        for names in (options.wear, options.carry)
    )
    character = load_content.character_in(content, options)
    with interruptible(), progress("Fighting", options.fights) as advance:
        totals = api.duel(
            content,
            npc,
            wear=gear,
            carry=supplies,
            floor=options.floor,
            fights=options.fights,
            seed=options.seed or 0,
            character=character,
            on_fight=advance,
        )

    worn, carried = [each.name for each in gear], [each.name for each in supplies]
    if options.json:
        bout = {"npc": npc.name, "wear": worn, "carry": carried, "floor": options.floor}
        print(json.dumps(bout | _as_json(totals), indent=2))
    else:
        who = _who(content.player(character), worn, carried, totals.arrivals, options)
        print(printable(f"{npc.name} against {who}, {count_noun(totals.fights, 'fight')}"))
        _print(totals)
    return 0


def _as_json(totals: DuelReport) -> dict[str, Any]:
    return {
        "arrivals": totals.arrivals,
        "fights": totals.fights,
        "wins": totals.wins,
        "losses": totals.losses,
        "undecided": totals.undecided,
        "win_rate": totals.win_rate,
        "win_interval": totals.win_interval,
        "mean_hp_lost": totals.mean_hp_lost,
        "greatest_hp_lost": totals.greatest_hp_lost,
        "mean_turns": totals.mean_turns,
    }


def _who(
    player: PlayerTemplate,
    worn: Sequence[str],
    carried: Sequence[str],
    arrivals: int,
    options: Namespace,
) -> str:
    """Describes the player who fought, as in "the sneak wearing the usual kit"."""
    who = the(player) if player.wear or options.character else "a player"
    if options.floor:
        who += f" as on {count_noun(arrivals, 'arrival')} at floor {options.floor}"
    elif player.wear:
        worn = ["the usual kit", *worn]
    if worn or not options.floor:
        who += f" wearing {join_words(worn) or 'nothing'}"
    return f"{who} and carrying {join_words(carried)}" if carried else who


def _print(totals: DuelReport) -> None:
    print(f"Win rate  {totals.win_rate:.1%} ({interval(*totals.win_interval)})")
    print(
        f"HP lost   {totals.mean_hp_lost:.1f} on average and {totals.greatest_hp_lost} at most,"
        f" of about {totals.starting_hp / totals.fights:.0f}"
    )
    print(f"Turns     {totals.mean_turns:.1f} on average")
    if totals.undecided:
        print(f"Undecided after {MAX_DUEL_TURNS} turns: {count_noun(totals.undecided, 'fight')}")
