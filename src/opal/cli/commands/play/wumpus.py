"""`opal wumpus`, which is also the program `wumpus`."""

import contextlib
import io
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from opal.cli import streams
from opal.cli.messages import VERSION_LINE, say
from opal.cli.options import Parser, seed_of, whole_number
from opal.core.errors import OpalError, os_reason
from opal.core.geometry.cave_graph import Cave
from opal.core.rng import Rng
from opal.wumpus import cave_layouts, grid_rules, text_rules
from opal.wumpus.cave_files import read_cave
from opal.wumpus.redeal import DealError
from opal.wumpus.text_play import PROMPT, Conversation
from opal.wumpus.text_rules import TextEvent, TextGame, TextSetup

_MIN_COUNTS = {"pits": 0, "bats": 0, "arrows": 1}
_TEXT_ONLY = ("rules", *_MIN_COUNTS, "cave", "rooms")
_MAX_LINE = 10_000_000  # Characters. Input with no line ends must not fill the memory.


def main(arguments: list[str]) -> int:
    parser = Parser.of("wumpus", "--cave torus --fair")
    parser.add_seed()
    parser.add_argument("--fair", action="store_true", help="deal only games that need no guess")
    parser.add_argument("--version", action="store_true", help="print the version")
    text = parser.add_argument_group("the text game")
    help = "yob: walking in only startles it"
    text.add_argument("--rules", choices=("default", "yob"), help=help)
    for name, minimum in _MIN_COUNTS.items():
        count, default = whole_number(minimum, 1000), getattr(TextSetup({}), name)
        text.add_argument(f"--{name}", type=count, metavar="N", help=f"default: {default}")
    help = f"{', '.join(cave_layouts.LAYOUTS)}, random, or a file"
    text.add_argument("--cave", metavar="NAME", help=help)
    rooms = whole_number(cave_layouts.MIN_ROOMS, cave_layouts.MAX_ROOMS)
    help = f"of a random cave (default: {cave_layouts.DEFAULT_ROOMS})"
    text.add_argument("--rooms", type=rooms, metavar="N", help=help)
    board = parser.add_argument_group("the grid game")
    board.add_argument("--grid", action="store_true", help="play on a map, in curses")
    board.add_argument("--level", choices=grid_rules.LEVELS, help="default: easy")
    parser.add_ascii()
    options = parser.parse_args(arguments)
    if options.version:
        print(VERSION_LINE)
        return 0
    for name in _TEXT_ONLY if options.grid else ("level",):
        if getattr(options, name) is not None:
            parser.error(f"--{name} {'is not for' if options.grid else 'needs'} --grid")
    if options.rooms and options.cave != "random":
        parser.error("--rooms needs --cave random")

    seed = seed_of(options)
    try:
        return (_play_grid if options.grid else _play_text)(options, seed, Rng(seed, "wumpus"))
    except DealError as error:
        parser.error(str(error))


def _cave(options: Namespace, rng: Rng) -> Cave:
    name = options.cave or "dodecahedron"
    if name == "random":
        cave = cave_layouts.random_cave(options.rooms or cave_layouts.DEFAULT_ROOMS, rng)
    elif name in cave_layouts.LAYOUTS:
        cave = cave_layouts.LAYOUTS[name]()
    else:
        return read_cave(Path(name))
    return cave_layouts.renumbered(cave, rng)


def _play_text(options: Namespace, seed: str, rng: Rng) -> int:
    counts = {name: n for name in _MIN_COUNTS if (n := getattr(options, name)) is not None}
    setup = TextSetup(_cave(options, rng), yob=options.rules == "yob", fair=options.fair, **counts)
    game = text_rules.deal(setup, rng)
    with streams.ignore_broken_pipe():
        _answer_lines(game)
        print(f"seed: {seed}")
    return 0 if game.ending is TextEvent.WON else 1


def _answer_lines(game: TextGame) -> None:
    """Answers the player's lines until the game ends or the player quits."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    ask = _ask_at_terminal if sys.stdin.isatty() else _ask_of_stream
    conversation = Conversation(game)
    print(*conversation.opening(), sep="\n")
    while not game.ending:
        try:
            line = ask().strip("\ufeff \t\r\n").lower()
        except (EOFError, KeyboardInterrupt):
            print()
            return
        if line in ("q", "quit"):
            return
        answer = [VERSION_LINE] if line in ("v", "version") else conversation.answer(line)
        print(*answer, sep="\n")


def _ask_at_terminal() -> str:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` line editing.
    return input(PROMPT)


def _ask_of_stream() -> str:
    """Prompts for a line and reads it, as `input` does, but gives up on one that never ends."""
    print(PROMPT, end="", flush=True)
    try:
        line = sys.stdin.readline(_MAX_LINE + 1)
    except OSError as error:
        raise OpalError(f"can't read standard input: {os_reason(error)}") from error
    if not line:
        raise EOFError
    if len(line) > _MAX_LINE:
        raise OpalError(
            f"standard input has a line of over {_MAX_LINE:,} characters; "
            "give one command on each line"
        )
    return line


def _play_grid(options: Namespace, seed: str, rng: Rng) -> int:
    # The text game needs no curses.
    from opal.cli.launch.full_screen import load_config, run_full_screen
    from opal.wumpus.grid_play import GridSession

    config = load_config(options)._replace(mouse=False)
    deal = partial(grid_rules.deal, options.level or "easy", options.fair, rng)
    session = GridSession(deal, config.keymap.direction)
    status = run_full_screen(session, config, seed)
    say(", ".join(f"{name} {count}" for name, count in session.tally.items()), f"seed: {seed}")
    return status
