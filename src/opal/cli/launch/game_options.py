"""The options of the dungeon game, which is `opal` with no subcommand."""

from argparse import SUPPRESS, Namespace

from opal.cli.options import GAME_ID, SUBCOMMANDS, Parser, whole_number
from opal.core.spelling import closest_match

_MAX_FLOOR = 200
_NOT_WITH_DAILY = {
    "seed": "-z",
    "npcs": "-n",
    "objects": "-o",
    "load": "-l",
    "resume": "--continue",
    "pack": "--pack",
    "npc_desc": "--npc-desc",
    "obj_desc": "--obj-desc",
    "debug": "--debug",
}


def parse_game_options(arguments: list[str]) -> Namespace:
    """Reads the game's options, and exits with advice if they don't go together."""
    commands = "".join(f"\n  {name:9}{summary}" for name, (_, summary) in SUBCOMMANDS.items())
    parser = Parser(
        "opal",
        "Explore, wear what you find, and win. In the game, ? lists the keys.",
        f"commands (each has its own --help):{commands}\n\nexample:\n  opal -n 10 -o 12 -z moss",
        "opal [-ls] [-n count] [-o count] [-z seed] [option ...]\n       opal COMMAND ...",
    )
    parser.add_counts()
    parser.add_seed()
    parser.add_argument("-s", "--save", action="store_true", help="save when the program ends")
    parser.add_load("load the save")
    parser.add_argument(
        "--continue",
        dest="resume",
        nargs="?",
        default=False,
        type=GAME_ID,
        metavar="ID",
        help="resume an unfinished game (default: the latest)",
    )
    parser.add_argument("--daily", action="store_true", help="play today's seed, as everyone does")
    parser.add_content()
    parser.add_character()
    parser.add_mode()
    help = "enable the keys f (fog), g (teleport), R (reload) and : (take any step)"
    parser.add_argument("--debug", action="store_true", help=help)
    help = "with --debug: make an NPC, object or tile, or give a status"
    parser.add_argument("--spawn", action="append", default=[], metavar="NAME", help=help)
    help = "with --debug: keep a trace of why each trigger fires or doesn't, which ~ shows"
    parser.add_argument("--trace", action="store_true", help=help)
    help = "with --debug: start on that floor, with what the bot has on arriving"
    parser.add_argument("--floor", type=whole_number(1, _MAX_FLOOR), metavar="N", help=help)
    parser.add_ascii()
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("stray", nargs="*", help=SUPPRESS)
    options = parser.parse_args(["--help"] if arguments == ["help"] else arguments)
    for word in options.stray:
        if word in SUBCOMMANDS:
            parser.error(f"the command {word} must come first")
        closest = closest_match(word, tuple(SUBCOMMANDS))
        advice = f"did you mean opal {closest}?" if closest else "opal --help lists them"
        parser.error(f"unknown command {word}; {advice}")
    if options.load and options.resume is not False:
        parser.error("-l and --continue each name a game; give one of them")
    for name in ("spawn", "trace", "floor"):
        if getattr(options, name) and not options.debug:
            parser.error(f"--{name} needs --debug")
    if options.floor and (options.load or options.resume is not False):
        parser.error("--floor starts a new game, so it can't go with -l or --continue")
    if options.daily:
        for name, flag in _NOT_WITH_DAILY.items():
            if getattr(options, name) is not parser.get_default(name):
                parser.error(f"--daily is the same game for everyone, so it can't go with {flag}")
    return options
