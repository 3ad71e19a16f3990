"""`opal replay`: a game played back from its recorded screens."""

import os
from argparse import ArgumentTypeError
from pathlib import Path

from opal.cli.launch.full_screen import load_config, run_screens
from opal.cli.launch.game_runner import GameRunner
from opal.cli.launch.replay_runner import Recording, read_recording, run_replay
from opal.cli.messages import print_error, say
from opal.cli.options import GAME_ID, Parser
from opal.core.errors import OpalError
from opal.storage.asciicast import write_cast
from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, resume
from opal.storage.save import save_file


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    help = "from opal games, or a run that was downloaded from a page (default: the latest)"
    parser.add_argument("path", nargs="?", type=_journal_path, metavar="ID_OR_FILE", help=help)
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    parser.add_ascii()
    options = parser.parse_args(arguments)

    recording = read_recording(options.path) if options.path else _latest_recording()
    print_error(*(f"the recording has a gap {each.gap}." for each in recording.updates if each.gap))
    if options.cast:
        write_cast(recording.updates, recording.title, options.cast)
        say(f"Wrote {options.cast}")
        return 0
    config = load_config(options)
    return run_screens(run_replay(recording, GameRunner(config, save_file.default_path())), config)


def _journal_path(word: str) -> Path:
    """Returns the journal of the game with an id, or else the file that a word names."""
    try:
        return journal_folder.path_of(GAME_ID(word))
    except ArgumentTypeError as error:
        if not os.path.lexists(word):
            raise ArgumentTypeError(f"{error}, nor the name of a file") from None
        return Path(word)


def _latest_recording() -> Recording:
    """Returns the screens of the latest game that has any, and names the games passed over."""
    errors: dict[Path, SaveError] = {}
    for path in journal_folder.journals():
        try:
            found = read_recording(path)
        except SaveError as error:
            errors[path] = error
        else:
            print_error(*(resume.passed_over(*pair) for pair in errors.items()))
            return found
    if errors:
        raise next(iter(errors.values()))
    raise OpalError("there is no game to replay. Run opal to play one.")
