"""`opal duel`: one NPC, fought many times."""

import json

from opal import api
from opal.cli import naming, sources
from opal.cli.options import Parser, whole_number
from opal.cli.output import progress
from opal.core.text import counted, listed, printable
from opal.sim.duel import LONGEST_DUEL
from opal.terminal.signals import interruptible


def main(arguments: list[str]) -> int:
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

    content = sources.content_aloud(options)
    listing = sources.suggestion("list", options)
    npc = naming.named(options.npc, content.npcs, "NPC", listing)
    gear, supplies = (
        [naming.named(name, content.objects, "object", listing) for name in names]
        for names in (options.wear, options.carry)
    )
    character = sources.character_in(content, options)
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

    fights, undecided = totals.fights, totals.undecided
    if options.json:
        result = {
            "npc": npc.name,
            "wear": [each.name for each in gear],
            "carry": [each.name for each in supplies],
            "floor": options.floor,
            "arrivals": totals.arrivals,
            "fights": fights,
            "wins": totals.wins,
            "losses": totals.losses,
            "undecided": undecided,
            "win_rate": totals.win_rate,
            "win_interval": totals.win_interval,
            "mean_hp_lost": totals.mean_hp_lost,
            "greatest_hp_lost": totals.greatest_hp_lost,
            "mean_turns": totals.mean_turns,
        }
        print(json.dumps(result, indent=2))
        return 0
    low, high = totals.win_interval
    player = content.player(character)
    usual = ["the usual kit"] * bool(player.wear and not options.floor)
    wearing = listed([*usual, *(each.name for each in gear)])
    who = f"the {player.name}" if player.wear or options.character else "a player"
    if options.floor:
        who += f" as on {counted(totals.arrivals, 'arrival')} at floor {options.floor}"
    who += f" wearing {wearing or 'nothing'}" * bool(wearing or not options.floor)
    who += f" and carrying {listed([each.name for each in supplies])}" if supplies else ""
    print(printable(f"{npc.name} against {who}, {counted(fights, 'fight')}"))
    print(f"Win rate  {totals.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(
        f"HP lost   {totals.mean_hp_lost:.1f} on average and {totals.greatest_hp_lost} at most,"
        f" of about {totals.starting_hp / fights:.0f}"
    )
    print(f"Turns     {totals.mean_turns:.1f} on average")
    if undecided:
        print(f"Undecided after {LONGEST_DUEL} turns: {counted(undecided, 'fight')}")
    return 0
