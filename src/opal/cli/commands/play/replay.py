"""`opal replay`: a game played back from its recorded screens."""

from pathlib import Path

from opal.cli.launch.full_screen import load_config, run_full_screen
from opal.cli.launch.run_game import practise
from opal.cli.messages import print_error, say
from opal.cli.options import Parser
from opal.core.errors import OpalError
from opal.storage.asciicast import write_cast
from opal.storage.files import SaveError
from opal.storage.journal import history, journal_folder, resume, screens
from opal.storage.journal.screens import ScreenUpdate, game_name
from opal.ui.replay_viewer import ReplayViewer


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    parser.add_game_id("from opal games (default: the latest)")
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    parser.add_ascii()
    options = parser.parse_args(arguments)

    path = options.id and journal_folder.path_of(options.id)
    game_id, title, updates = _read_screens(path) if path else _latest_screens()
    print_error(*(f"the recording has a gap {update.gap}." for update in updates if update.gap))
    if options.cast:
        write_cast(updates, title, options.cast)
        say(f"Wrote {options.cast}")
        return 0
    config, viewer = load_config(options), ReplayViewer(updates, title)
    status = run_full_screen(viewer, config)
    if status or (turn := viewer.taken_over_at) is None:
        return status
    game = history.game_at(game_id, turn)
    notice = f"Turn {turn} can't be had again, so this is turn {game.view.turn}."
    return practise(game, config, [notice] if abs(game.view.turn - turn) > 1 else [])


def _read_screens(path: Path) -> tuple[int, str, list[ScreenUpdate]]:
    """Returns the id and the name of a journal's game, and its screens."""
    with history.open_journal(path) as contents:
        return int(path.stem), game_name(contents), screens.screen_updates(contents)


def _latest_screens() -> tuple[int, str, list[ScreenUpdate]]:
    """Returns the screens of the latest game that has any, and names the games passed over."""
    errors: dict[Path, SaveError] = {}
    for path in journal_folder.journals():
        try:
            found = _read_screens(path)
        except SaveError as error:
            errors[path] = error
        else:
            print_error(*(resume.passed_over(*pair) for pair in errors.items()))
            return found
    if errors:
        raise next(iter(errors.values()))
    raise OpalError("there is no game to replay. Run opal to play one.")
