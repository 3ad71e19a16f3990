"""`opal wumpus`, which is also the program `wumpus`."""

import contextlib
import io
import sys
from argparse import Namespace
from pathlib import Path

from opal.cli.messages import say, version
from opal.cli.options import Parser, seed_of, whole_number
from opal.core.caves import Cave
from opal.core.stream import Stream
from opal.wumpus import grid_rules, layouts, text_rules
from opal.wumpus.cave_files import read_cave
from opal.wumpus.dealing import ImpossibleError
from opal.wumpus.text_play import PROMPT, Conversation
from opal.wumpus.text_rules import Event, Setup

_TEXT_ONLY = ("rules", "pits", "bats", "arrows", "cave", "rooms")


def main(arguments: list[str]) -> int:
    parser = Parser.of("wumpus", "--cave torus --fair")
    parser.add_seed()
    parser.add_argument("--fair", action="store_true", help="deal only games that need no guess")
    parser.add_argument("--version", action="store_true", help="print the version")
    text = parser.add_argument_group("the text game")
    text.add_argument(
        "--rules", choices=("default", "yob"), help="yob: walking in only startles it"
    )
    for name, least, usual in (("pits", 0, 2), ("bats", 0, 2), ("arrows", 1, 5)):
        count = whole_number(least, 1000)
        text.add_argument(f"--{name}", type=count, metavar="N", help=f"default: {usual}")
    text.add_argument(
        "--cave", metavar="NAME", help=f"{', '.join(layouts.LAYOUTS)}, random, or a file"
    )
    rooms = whole_number(layouts.FEWEST_ROOMS, layouts.MOST_ROOMS)
    text.add_argument("--rooms", type=rooms, metavar="N", help="of a random cave (default: 20)")
    board = parser.add_argument_group("the grid game")
    board.add_argument("--grid", action="store_true", help="play on a map, in curses")
    board.add_argument("--level", choices=grid_rules.LEVELS, help="default: easy")
    options = parser.parse_args(arguments)
    if options.version:
        print(version())
        return 0
    for name in _TEXT_ONLY if options.grid else ("level",):
        if getattr(options, name) is not None:
            parser.error(f"--{name} {'is not for' if options.grid else 'needs'} --grid")
    if options.rooms and options.cave != "random":
        parser.error("--rooms needs --cave random")

    seed = seed_of(options)
    try:
        return (_play_grid if options.grid else _play_text)(options, seed, Stream(seed, "wumpus"))
    except ImpossibleError as error:
        parser.error(str(error))


def _cave(options: Namespace, stream: Stream) -> Cave:
    name = options.cave or "dodecahedron"
    if name == "random":
        return layouts.renumbered(
            layouts.random_cave(options.rooms or layouts.ROOMS, stream), stream
        )
    if name in layouts.LAYOUTS:
        return layouts.renumbered(layouts.LAYOUTS[name](), stream)
    return read_cave(Path(name))


def _play_text(options: Namespace, seed: str, stream: Stream) -> int:
    counts = {
        n: getattr(options, n)
        for n in ("pits", "bats", "arrows")
        if getattr(options, n) is not None
    }
    setup = Setup(_cave(options, stream), yob=options.rules == "yob", fair=options.fair, **counts)
    game = text_rules.deal(setup, stream)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` line editing.
    conversation = Conversation(game)
    print(*conversation.opening(), sep="\n")
    while not game.ending:
        try:
            line = input(PROMPT).strip("\ufeff \t\r").lower() if sys.stdin else "q"
        except (EOFError, KeyboardInterrupt):
            print()
            break
        if line in ("q", "quit"):
            break
        print(*([version()] if line in ("v", "version") else conversation.answer(line)), sep="\n")
    print(f"seed: {seed}")
    return 0 if game.ending is Event.WON else 1


def _play_grid(options: Namespace, seed: str, stream: Stream) -> int:
    from opal.cli.screen import load_config, on_screen  # The text game needs no curses.
    from opal.wumpus.grid_play import Rounds, run

    config = load_config()
    rounds = Rounds(
        lambda: grid_rules.deal(options.level or "easy", options.fair, stream),
        config.keymap.direction,
    )
    status = on_screen(lambda console: run(rounds, console), config, seed)
    say(", ".join(f"{name} {count}" for name, count in rounds.tally.items()), f"seed: {seed}")
    return status
