"""`opal replay`: a game played back from its recorded screens."""

from pathlib import Path

from opal.cli.messages import complain, say
from opal.cli.options import GAME_ID, Parser
from opal.cli.screen import load_config, on_screen
from opal.core.errors import OpalError
from opal.storage import journal_folder, recording, records, recovery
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

    shots = _shots_in(journal_folder.path_of(options.id)) if options.id else _latest_shots()
    complain(*(f"the recording has a gap {shot.gap}." for shot in shots if shot.gap))
    if not options.cast:
        return on_screen(
            lambda console: replaying.run(replaying.Replay(shots), console), load_config()
        )
    write_cast(shots, options.cast)
    say(f"Wrote {options.cast}")
    return 0


def _shots_in(path: Path) -> list[Shot]:
    with recovery.explained(path):
        return recording.shots(records.read_all(path.read_bytes()))


def _latest_shots() -> list[Shot]:
    """Returns the screens of the latest game that has any, and names the games passed over."""
    faults: dict[Path, SaveError] = {}
    for path in journal_folder.journals():
        try:
            shots = _shots_in(path)
        except SaveError as error:
            faults[path] = error
        else:
            complain(*(recovery.passed_over(*fault) for fault in faults.items()))
            return shots
    if faults:
        raise next(iter(faults.values()))
    raise OpalError("there is no game to replay. Run opal to play one.")
