"""`opal duel`: one NPC, fought many times."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from opal import api
from opal.cli import entry_lookup
from opal.cli.launch import load_content
from opal.cli.options import Parser, whole_number
from opal.cli.reports.tables import progress
from opal.cli.reports.text import describe_interval, print_json
from opal.content.model.templates import PlayerTemplate
from opal.core.english import count_noun, join_words
from opal.core.text import printable
from opal.engine.name_forms import the
from opal.sim.duel import MAX_DUEL_TURNS, DuelReport
from opal.terminal.signals import interruptible


def _parse_options(arguments: list[str]) -> Namespace:
    parser = Parser.of("duel", '"pit pony" --wear "coal shovel" "moleskin jacket"')
    parser.add_argument("npc", nargs="?", metavar="NPC", help="its name, or enough of it")
    objects: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "OBJECT"}
    parser.add_argument("--wear", help="what the player wears", **objects)
    parser.add_argument("--carry", help="flasks, shot and the like", **objects)
    help = "fight with the gear, pack and HP that the bot has on arriving there"
    parser.add_argument("--floor", type=whole_number(1, 1000), metavar="N", help=help)
    fights = whole_number(1, 10**6)
    parser.add_argument("--fights", type=fights, default=500, metavar="N", help="default: 500")
    parser.add_seed("default: 0")
    parser.add_content()
    parser.add_character()
    parser.add_mode()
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
    options = _parse_options(arguments)
    content = load_content.content_with_warnings(options)
    list_command = load_content.suggested_command("list", options)
    npc = entry_lookup.find_entry(options.npc, content.npcs, "NPC", list_command)
    gear, supplies = (
        [entry_lookup.find_entry(name, content.objects, "object", list_command) for name in names]
        for names in (options.wear, options.carry)
    )
    character = load_content.chosen_character(content, options)
    with interruptible(), progress("Fighting", options.fights) as advance:
        report = api.duel(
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
        setup = {"npc": npc.name, "wear": worn, "carry": carried, "floor": options.floor}
        print_json(setup | _as_json(report))
    else:
        who = _describe_player(content.player(character), worn, carried, report.arrivals, options)
        print(printable(f"{npc.name} against {who}, {count_noun(report.fights, 'fight')}"))
        _print_report(report)
    return 0


def _as_json(report: DuelReport) -> dict[str, Any]:
    return {
        "arrivals": report.arrivals,
        "fights": report.fights,
        "wins": report.wins,
        "losses": report.losses,
        "undecided": report.undecided,
        "win_rate": report.win_rate,
        "win_interval": report.win_interval,
        "mean_hp_lost": report.mean_hp_lost,
        "greatest_hp_lost": report.greatest_hp_lost,
        "mean_turns": report.mean_turns,
    }


def _describe_player(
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


def _print_report(report: DuelReport) -> None:
    print(f"Win rate  {report.win_rate:.1%} ({describe_interval(*report.win_interval)})")
    print(
        f"HP lost   {report.mean_hp_lost:.1f} on average and {report.greatest_hp_lost} at most,"
        f" of about {report.starting_hp / report.fights:.0f}"
    )
    print(f"Turns     {report.mean_turns:.1f} on average")
    if report.undecided:
        print(f"Undecided after {MAX_DUEL_TURNS} turns: {count_noun(report.undecided, 'fight')}")
