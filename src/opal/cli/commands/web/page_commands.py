"""The commands that a page runs: the title screen, games and replays, all of one pack."""

import contextlib
import os
from argparse import Namespace
from pathlib import Path

from opal.cli.commands.web.page_links import options_in, query_of
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.game_runner import GameRunner
from opal.cli.launch.open_game import choose_daily, opening_notices, start_game
from opal.cli.launch.replay_runner import read_recording, run_replay
from opal.cli.launch.screens import Screens
from opal.content.model.pack import Content
from opal.core.errors import OpalError
from opal.engine.game import Game
from opal.engine.model.run_record import RunKind
from opal.storage import scores
from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, resume
from opal.storage.journal.checkpoints import closing_summary
from opal.storage.journal.resume import ResumedGame
from opal.storage.journal.writer import Journal
from opal.ui.config import Config
from opal.ui.title.screen import TitleChoice, TitleScreen

_CHANGED = "The game has been updated since this run began. A new run will have the changes."


class PageCommands:
    """Gives the screens of each thing that a player can do on a page."""

    def __init__(self, content: Content, config: Config) -> None:
        self.replayed: Path | None = None  # The journal that was last chosen to be replayed.
        self._content, self._config = content, config
        self._runner = GameRunner(config, save_path=None)

    def arrive(self, query: str) -> Screens:
        """Plays the game that the address names, or else the one that was left, if any."""
        if options := options_in(query):
            return (yield from self._follow_link(options))
        for path in journal_folder.journals()[:1]:
            if resumed := _reopen_unfinished(path):
                if resumed.game.world.content.game.name == self._content.game.name:
                    return (yield from self._resume(resumed))
                resumed.file.close()  # Another game was at this address. The title lists it.
        return 0

    def title(self) -> TitleScreen:
        """Returns the title screen, with the games as they now stand."""
        _close_journals()
        keymap, games = self._config.keymap, [*scores.listings()]
        return TitleScreen(keymap, games, {"game": []}, lambda: self._content, standalone=True)

    def run_choice(self, choice: TitleChoice | None) -> Screens:
        """Runs whatever was chosen on the title screen."""
        match choice:
            case ("play", arguments):
                return (yield from self._play(arguments))
            case ("replay", [game_id]):
                self.replayed = journal_folder.path_of(int(game_id))
                return (yield from run_replay(read_recording(self.replayed), self._runner))
        return 0

    def _play(self, arguments: list[str]) -> Screens:
        options = parse_game_options(arguments)
        if options.daily:
            choose_daily(options)
        if options.resume is not False:
            return self._resume(resume.resume_game(options.resume))
        game = start_game(self._content, options)
        if options.daily:
            game.world.run_kind = RunKind.DAILY
        return self._begin(game)

    def _follow_link(self, arguments: list[str]) -> Screens:
        """Starts a link's game, unless the player has one from that link still unfinished."""
        try:
            game = start_game(self._content, parse_game_options(arguments))
        except (OpalError, SystemExit) as error:
            link = ", ".join(each.removeprefix("--") for each in arguments)
            raise OpalError(f"This game can't be started with {link}.") from error
        for path in journal_folder.journals():
            closing = closing_summary(path)
            if closing and closing.seed != game.seed:
                continue
            with contextlib.suppress(SaveError):
                if resumed := _reopen_unfinished(path):
                    if query_of(resumed.game) == query_of(game):
                        return self._resume(resumed)
                    resumed.file.close()
        return self._begin(game)

    def _begin(self, game: Game) -> Screens:
        # With both of these given, no notice advises an option, which a page doesn't have.
        chosen = Namespace(character=game.world.player.template.name, mode=game.mode)
        return self._runner.run(game, None, opening_notices(game, chosen))

    def _resume(self, resumed: ResumedGame) -> Screens:
        own = resumed.game.world.content
        changed = [_CHANGED] if own != self._content.in_mode_of(own) else []
        return self._runner.run(resumed.game, resumed, [*resumed.notices, *changed])


def _reopen_unfinished(path: Path) -> ResumedGame | None:
    """Opens a journal, unless its game has ended. Raises SaveError."""
    closing = closing_summary(path)
    resumed = None if closing and closing.ended else resume.reopen(path)
    if resumed and resumed.game.outcome:
        resumed.file.close()
        return None
    return resumed


def _close_journals() -> None:
    """Gives a last checkpoint to each game whose tab was closed, or every list would replay it."""
    for path in journal_folder.journals():
        with contextlib.suppress(SaveError):
            played = path.stat().st_mtime
            if not closing_summary(path) and (resumed := resume.reopen(path)):
                Journal(resumed.game, resumed).close(sound=resumed.whole)
                os.utime(path, (played, played))
