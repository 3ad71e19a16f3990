"""`opal replay`: a game played back from its recorded screens."""

from pathlib import Path

from opal.cli.messages import say
from opal.cli.options import GAME_ID, Parser
from opal.cli.screen import load_config, on_screen
from opal.core.errors import OpalError
from opal.storage import journal_folder, recording, records, recovery
from opal.storage.asciicast import write_cast
from opal.ui import replaying


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    parser.add_argument(
        "id", nargs="?", type=GAME_ID, metavar="ID", help="from opal games (default: the latest)"
    )
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    options = parser.parse_args(arguments)

    path = (
        journal_folder.path_of(options.id)
        if options.id
        else next(iter(journal_folder.journals()), None)
    )
    if path is None:
        raise OpalError("there is no game to replay. Run opal to play one.")
    with recovery.explained(path):
        shots = recording.shots(records.read_all(path.read_bytes()))
    if not options.cast:
        return on_screen(
            lambda console: replaying.run(replaying.Replay(shots), console), load_config()
        )
    write_cast(shots, options.cast)
    say(f"Wrote {options.cast}")
    return 0
