"""The table of subcommands, and the options that several of them share."""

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

# The folder in `commands` that has each subcommand's module, and its summary for --help.
SUBCOMMANDS = {
    "menu": ("play", "open the title screen"),
    "games": ("play", "list unfinished games and the best scores, or tell the story of one"),
    "replay": ("play", "play a game back"),
    "inquest": ("play", "find the last turn at which a dead player could have lived"),
    "map": ("author", "print a whole floor, with its NPCs and objects"),
    "new": ("author", "start a small pack of your own"),
    "init": ("author", "copy the bundled description files to ~/.opal for editing"),
    "check": ("author", "report every problem in a pack or in description files"),
    "test": ("author", "play the TEST entries of a pack"),
    "convert": ("author", "print a description file in clean form, or a pack as one file"),
    "list": ("author", "tabulate and explain the entries of a game"),
    "lsp": ("author", "serve an editor with a pack's problems, completions and names"),
    "export": ("web", "write a web page that plays a pack"),
    "duel": ("balance", "fight one NPC many times"),
    "sim": ("balance", "let the bot play many games, and report on the balance"),
    "compare": ("balance", "play two packs on the same seeds, and say what changed"),
    "tune": ("balance", "find the least change to a pack's NPCs that gives a win rate"),
    "wumpus": ("play", "play Hunt the Wumpus"),
    "hunt": ("play", "play Hunt, the maze game, against bots or over ssh"),
}


def whole_number(minimum: int, maximum: int) -> Callable[[str], int]:
    """Returns an argument type that takes a whole number from `minimum` to `maximum`."""

    def parse(word: str) -> int:
        with contextlib.suppress(ValueError):
            if minimum <= int(word) <= maximum:
                return int(word)
        message = f"{word} is not a whole number from {minimum} to {maximum}"
        raise argparse.ArgumentTypeError(message)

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
    return clean_seed(options.seed or random_seed())


def random_seed() -> str:
    """Returns a seed from the system's own randomness."""
    return str(int.from_bytes(os.urandom(4)))


class Parser(argparse.ArgumentParser):
    """An argument parser, with a method to add each option that commands share."""

    def __init__(self, prog: str, description: str, epilog: str, usage: str | None = None) -> None:
        super().__init__(
            prog, usage, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        # With these, `load_content` can read the options of any command.
        self.set_defaults(pack=None, npc_desc=None, obj_desc=None, skip_bad=False, debug=False)

    @classmethod
    def of(cls, subcommand: str, example: str) -> "Parser":
        """Returns the parser of a subcommand. `example` is the arguments of a typical use."""
        _, summary = SUBCOMMANDS[subcommand]
        description = f"{summary[0].upper()}{summary[1:]}."
        return cls(f"opal {subcommand}", description, f"example:\n  opal {subcommand} {example}")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Takes the word after -z as the seed even if it starts with a dash, as getopt does."""
        words = [*(args or ())]
        for index in reversed(range(len(words) - 1)):
            flag, value = words[index : index + 2]
            if re.fullmatch("-[ls]*z|--seed", flag) and value.startswith("-"):
                words[index : index + 2] = [f"{flag}={value}" if flag == "--seed" else flag + value]
        return super().parse_known_args(words, namespace)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            message += "; the usage above has the options, and a name with spaces needs quotes"
        super().error(printable(message))

    def add_seed(self, help: str = "any integer or string (default: random)") -> None:
        self.add_argument("-z", "--seed", type=_seed, metavar="seed", help=help)

    def add_counts(self) -> None:
        count = whole_number(0, MAX_PER_FLOOR)
        for flags, noun, default in (
            (("-n", "--npcs"), "NPCs", "a few, growing with depth"),
            (("-o", "--objects"), "objects", "a dozen or so"),
        ):
            help = f"{noun} on each floor, 0 to {MAX_PER_FLOOR} (default: {default})"
            self.add_argument(*flags, type=count, metavar="count", help=help)

    def add_load(self, help: str) -> None:
        self.add_argument("-l", "--load", action="store_true", help=help)
        help = "the save (default: ~/.opal/dungeon)"
        self.add_argument("--file", type=Path, metavar="PATH", help=help)

    def add_pack_and_files(self) -> None:
        help = (
            "a game: mine, thaw, yendor, classic, one in ~/.opal/packs, or a file, folder or zip "
            "(default: mine)"
        )
        self.add_argument("--pack", type=pack_name, metavar="NAME_OR_PATH", help=help)
        for name, noun in (("npc", "NPC"), ("obj", "object")):
            help = f"a file to replace the {noun}s (default: ~/.opal/{name}_desc, if no --pack)"
            self.add_argument(f"--{name}-desc", type=Path, metavar="PATH", help=help)

    def add_content(self) -> None:
        self.add_pack_and_files()
        self.add_skip_bad()

    def add_character(self) -> None:
        help = "which of the pack's players (default: the first)"
        self.add_argument("--as", dest="character", metavar="NAME", help=help)

    def add_mode(self) -> None:
        help = "which of the pack's modes, as opal list modes shows them (default: the first)"
        self.add_argument("--mode", metavar="NAME", help=help)

    def add_skip_bad(self) -> None:
        self.add_argument("--skip-bad", action="store_true", help="leave out entries with errors")

    def add_game_id(self, help: str) -> None:
        self.add_argument("id", nargs="?", type=GAME_ID, metavar="ID", help=help)

    def add_ascii(self) -> None:
        self.add_argument("--ascii", action="store_true", help="draw the screen in ASCII alone")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print one JSON object")
