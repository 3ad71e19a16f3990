"""The options that several commands share, and how mistakes in them are reported."""

import argparse
import contextlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from opal.core.rng import clean_seed
from opal.core.text import printable
from opal.engine.model.world import MAX_PER_FLOOR

SUBCOMMANDS = {
    "menu": "open the title screen",
    "games": "list unfinished games and the best scores, or tell the story of one",
    "replay": "play a game back",
    "inquest": "find the last turn at which a dead player could have lived",
    "map": "print a whole floor, with its NPCs and objects",
    "new": "start a small pack of your own",
    "init": "copy the bundled description files to ~/.opal for editing",
    "check": "report every problem in a pack or in description files",
    "convert": "print a description file in clean form, or a pack as one file",
    "list": "tabulate and explain the entries of a game",
    "duel": "fight one NPC many times",
    "sim": "let the bot play many games, and report on the balance",
    "compare": "play two packs on the same seeds, and say what changed",
    "tune": "find the least change to a pack's NPCs that gives a win rate",
    "wumpus": "play Hunt the Wumpus",
    "hunt": "play Hunt, the maze game, against bots or over ssh",
}


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Returns an argument type that takes a whole number from `least` to `most`."""

    def parse(word: str) -> int:
        with contextlib.suppress(ValueError):
            if least <= int(word) <= most:
                return int(word)
        raise argparse.ArgumentTypeError(f"{word} is not a whole number from {least} to {most}")

    return parse


GAME_ID = whole_number(1, 999_999_999)


def _seed(word: str) -> str:
    if not word:
        raise argparse.ArgumentTypeError("the seed is empty; give a number or a word")
    try:
        clean_seed(word)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return word


def pack_name(word: str) -> str:
    """Checks an argument that names a pack, and returns it."""
    if not word:
        raise argparse.ArgumentTypeError("the pack is empty; give a name or a path")
    return word


def seed_of(options: argparse.Namespace) -> str:
    """Returns the seed that was given with -z, or else a fresh one."""
    return clean_seed(options.seed or fresh_seed())


def fresh_seed() -> str:
    """Returns a seed from the system's own randomness."""
    return str(int.from_bytes(os.urandom(4)))


class Parser(argparse.ArgumentParser):
    """An argument parser, with a method to add each option that commands share."""

    def __init__(self, prog: str, description: str, epilog: str, usage: str | None = None) -> None:
        super().__init__(
            prog,
            usage,
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    @classmethod
    def of(cls, subcommand: str, example: str) -> "Parser":
        """Returns the parser of a subcommand. `example` is the arguments of a typical use."""
        summary = SUBCOMMANDS[subcommand]
        description = f"{summary[0].upper()}{summary[1:]}."
        return cls(f"opal {subcommand}", description, f"example:\n  opal {subcommand} {example}")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """As with getopt, the word after -z is the seed even if it starts with a dash."""
        words = [*(args or ())]
        for at in reversed(range(len(words) - 1)):
            if re.fullmatch("-[ls]*z|--seed", words[at]) and words[at + 1].startswith("-"):
                words[at : at + 2] = [words[at] + "=" * (words[at] == "--seed") + words[at + 1]]
        return super().parse_known_args(words, namespace)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            message += "; the usage above has the options, and a name with spaces needs quotes"
        super().error(printable(message))

    def add_seed(self, help: str = "any integer or string (default: random)") -> None:
        self.add_argument("-z", "--seed", type=_seed, metavar="seed", help=help)

    def add_counts(self) -> None:
        count = whole_number(0, MAX_PER_FLOOR)
        for flags, what, usual in (
            (("-n", "--npcs"), "NPCs", "a few, growing with depth"),
            (("-o", "--objects"), "objects", "a dozen or so"),
        ):
            help = f"{what} on each floor, 0 to {MAX_PER_FLOOR} (default: {usual})"
            self.add_argument(*flags, type=count, metavar="count", help=help)

    def add_load(self, help: str) -> None:
        self.add_argument("-l", "--load", action="store_true", help=help)
        self.add_argument(
            "--file", type=Path, metavar="PATH", help="the save (default: ~/.opal/dungeon)"
        )

    def add_descriptions(self) -> None:
        help = (
            "a game: mine, thaw, classic, one in ~/.opal/packs, or a file, folder or zip "
            "(default: mine)"
        )
        self.add_argument("--pack", type=pack_name, metavar="NAME_OR_PATH", help=help)
        for name, what in (("npc", "NPC"), ("obj", "object")):
            help = f"a file to replace the {what}s (default: ~/.opal/{name}_desc, if no --pack)"
            self.add_argument(f"--{name}-desc", type=Path, metavar="PATH", help=help)

    def add_content(self) -> None:
        self.add_descriptions()
        self.add_skip_bad()

    def add_character(self) -> None:
        help = "which of the pack's players (default: the first)"
        self.add_argument("--as", dest="character", metavar="NAME", help=help)

    def add_skip_bad(self) -> None:
        self.add_argument("--skip-bad", action="store_true", help="leave out entries with errors")

    def add_game(self, help: str) -> None:
        self.add_argument("id", nargs="?", type=GAME_ID, metavar="ID", help=help)

    def add_ascii(self) -> None:
        self.add_argument("--ascii", action="store_true", help="draw the screen in ASCII alone")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print one JSON object")
