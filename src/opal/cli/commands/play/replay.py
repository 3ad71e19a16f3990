"""`opal replay`: a game played back from its recorded screens."""

from functools import partial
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
from opal.terminal import loop
from opal.ui.replay_viewer import ReplayViewer


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    parser.add_game("from opal games (default: the latest)")
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    parser.add_ascii()
    options = parser.parse_args(arguments)

    id, title, shots = _shots_in(journal_folder.path_of(options.id)) if options.id else _latest()
    print_error(*(f"the recording has a gap {shot.gap}." for shot in shots if shot.gap))
    if not options.cast:
        config, replay = load_config(options), ReplayViewer(shots, title)
        status = run_full_screen(partial(loop.run, replay), config)
        if status or (turn := replay.taken_over_at) is None:
            return status
        game = history.game_at(id, turn)
        near = f"Turn {turn} can't be had again, so this is turn {game.view.turn}."
        return practise(game, config, [near] * (abs(game.view.turn - turn) > 1))
    write_cast(shots, title, options.cast)
    say(f"Wrote {options.cast}")
    return 0


def _shots_in(path: Path) -> tuple[int, str, list[ScreenUpdate]]:
    """Returns the id and the name of a journal's game, and its screens."""
    with history.opened(path) as contents:
        return int(path.stem), game_name(contents), screens.screen_updates(contents)


def _latest() -> tuple[int, str, list[ScreenUpdate]]:
    """Returns the screens of the latest game that has any, and names the games passed over."""
    faults: dict[Path, SaveError] = {}
    for path in journal_folder.journals():
        try:
            found = _shots_in(path)
        except SaveError as error:
            faults[path] = error
        else:
            print_error(*(resume.passed_over(*fault) for fault in faults.items()))
            return found
    if faults:
        raise next(iter(faults.values()))
    raise OpalError("there is no game to replay. Run opal to play one.")
