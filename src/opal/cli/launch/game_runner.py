"""Runs dungeon games one after another, each with its journal, its save and its closing words."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from opal import api
from opal.cli.launch.open_game import character_of, on_floor
from opal.cli.launch.reload_content import reload_game
from opal.cli.launch.screens import CRASHED, FullScreen, Screens
from opal.cli.messages import print_error, say, wrap_to_terminal
from opal.cli.options import random_seed
from opal.engine.game import Game
from opal.engine.model.run_record import RunKind
from opal.storage.files import SaveError
from opal.storage.journal import journal_folder
from opal.storage.journal.resume import ResumedGame
from opal.storage.journal.writer import Journal
from opal.ui import app
from opal.ui.config import Config
from opal.ui.session import ReloadResult, Session, SessionSettings
from opal.ui.text.pages import ending, story


@dataclass
class GameRunner:
    """The settings that hold for every game in one run of the program."""

    config: Config
    save_path: Path | None  # None where nothing could load a save.
    saves_on_exit: bool = False
    debug: bool = False
    skip_bad: bool = False  # For when the files are read again.
    traces: bool = False
    floor: int = 1  # On which a new game starts.

    def practise(self, game: Game, notices: Sequence[str]) -> Screens:
        """Plays on from a moment of an old game, as a new one."""
        return self.run(game.for_practice(random_seed()), None, [*notices])

    def run(self, game: Game, resumed: ResumedGame | None, notices: list[str]) -> Screens:
        """Plays a game, and any that its last screen leads to."""
        while True:
            status, session = yield from self._run_one(game, resumed, notices)
            if status or not (session.wants_new_game or session.practice_from):
                return status
            if session.practice_from:
                self.saves_on_exit = False  # Practice must not take the place of a save.
                moment, advice = session.practice_from
                game, notices = moment.for_practice(random_seed()), [advice]
            else:
                notices = []
                game = on_floor(self._restart(session.game), self.floor, notices)
            resumed = None

    def _restart(self, game: Game) -> Game:
        """Starts a game with the same entries, mode, counts and player, and a new seed."""
        old = game.world
        character = character_of(old, old.content)
        new = Game(old.content, random_seed(), old.npc_count, old.object_count, character)
        new.world.run_kind = RunKind.DEBUG if self.debug else RunKind.USUAL
        return new

    def _run_one(
        self, game: Game, resumed: ResumedGame | None, notices: Sequence[str]
    ) -> Generator[FullScreen, int, tuple[int, Session]]:
        past = resumed.recent_commands() if resumed else []
        journal = Journal(game, resumed)
        settings = SessionSettings(
            self.config.keymap,
            self.debug,
            lambda: self._save(session.game),
            journal,
            self.config.low_hp,
            partial(reload_game, skip_bad=self.skip_bad),
            can_restart=True,
            animation=self.config.animation,
        )
        if self.traces:
            _add_trace(game, settings)
        session = app.begin(game, settings, notices, past)
        saved: list[str] = []
        save_errors: list[str] = []

        def finish(crashed: bool) -> None:
            # A crash may leave half a turn played. The journal has the last whole one.
            if self.saves_on_exit and not crashed:
                try:
                    saved.append(self._save(session.game))
                except SaveError as error:
                    save_errors.append(str(error))
            journal.close(sound=not crashed)

        status = yield FullScreen(session, game.seed, finish)
        game = session.game  # A reload makes another.
        if journal.failure:
            print_error(f"can't write the journal in {journal_folder.folder()}: {journal.failure}")
        print_error(*save_errors)
        summary = [] if status == CRASHED else _summary(game)
        say(*summary, *saved, *_last_lines(game, journal))
        return 1 if save_errors else status, session

    def _save(self, game: Game) -> str:
        if self.save_path is None:
            return "There is no need to save: each turn is kept as you play."
        moved = api.save(game, self.save_path)
        message = f"Saved to {self.save_path}."
        return f"{message} What was there before is now {moved}." if moved else message


def _add_trace(game: Game, settings: SessionSettings) -> None:
    """Keeps a trace of a game, and of any that a reload puts in its place."""
    from opal.cli.launch.game_trace import GameTrace  # No other game needs the parser.

    trace, reload = GameTrace(), settings.reload

    def reload_and_follow(old: Game) -> ReloadResult:
        result = reload(old)
        if result.game:
            trace.follow(result.game)
        return result

    trace.follow(game)
    settings.trace, settings.reload = trace.lines, reload_and_follow


def _summary(game: Game) -> list[str]:
    lines = wrap_to_terminal(ending.exit_summary(game.view, game.outcome))
    return ["In practice:", *lines] if game.world.run_kind is RunKind.PRACTICE else lines


def _last_lines(game: Game, journal: Journal) -> Iterator[str]:
    if journal.path and not journal.failure and not game.outcome:
        yield f"To resume: opal --continue {journal.path.stem}"
    yield f"seed: {game.seed}"
    if game.outcome and game.world.run_kind is RunKind.DAILY:
        yield story.line_to_share(game.view, game.seed, game.outcome.won)
