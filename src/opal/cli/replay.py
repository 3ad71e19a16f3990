"""`opal replay`: a game played back from its recorded screens."""

from pathlib import Path

from opal.cli.messages import complain, say
from opal.cli.options import GAME_ID, Parser
from opal.cli.screen import load_config, on_screen
from opal.core.errors import OpalError
from opal.storage import journal_folder, recording, records, recovery, summaries
from opal.storage.asciicast import write_cast
from opal.storage.files import SaveError
from opal.storage.recording import Shot
from opal.ui.modes import replaying


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    parser.add_argument(
        "id", nargs="?", type=GAME_ID, metavar="ID", help="from opal games (default: the latest)"
    )
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    options = parser.parse_args(arguments)

    title, shots = _shots_in(journal_folder.path_of(options.id)) if options.id else _latest_shots()
    complain(*(f"the recording has a gap {shot.gap}." for shot in shots if shot.gap))
    if not options.cast:
        return on_screen(
            lambda console: replaying.run(replaying.Replay(shots, title), console), load_config()
        )
    write_cast(shots, title, options.cast)
    say(f"Wrote {options.cast}")
    return 0


def _shots_in(path: Path) -> tuple[str, list[Shot]]:
    """Returns the name of a journal's game, and its screens."""
    with recovery.explained(path):
        contents = records.read_all(path.read_bytes())
        return summaries.game_in(contents), recording.shots(contents)


def _latest_shots() -> tuple[str, list[Shot]]:
    """Returns the screens of the latest game that has any, and names the games passed over."""
    faults: dict[Path, SaveError] = {}
    for path in journal_folder.journals():
        try:
            found = _shots_in(path)
        except SaveError as error:
            faults[path] = error
        else:
            complain(*(recovery.passed_over(*fault) for fault in faults.items()))
            return found
    if faults:
        raise next(iter(faults.values()))
    raise OpalError("there is no game to replay. Run opal to play one.")
