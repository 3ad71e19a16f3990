"""One game on the terminal, from its first frame to its last words."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from opal import api
from opal.cli.launch.full_screen import CRASHED, run_full_screen
from opal.cli.launch.open_game import character_of
from opal.cli.launch.reload_content import reload_game
from opal.cli.messages import print_error, say, wrapped
from opal.cli.options import fresh_seed
from opal.core import garbage
from opal.engine.game import MAX_MOMENTS, Game, PastCommand
from opal.engine.model.run_record import RunKind
from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, records, rewind
from opal.storage.journal.resume import ResumedGame
from opal.storage.journal.writer import Journal
from opal.storage.save import save_file
from opal.terminal import loop
from opal.ui import app
from opal.ui.config import Config
from opal.ui.session import Session, SessionSettings
from opal.ui.text.pages import ending, story


@dataclass()
class Sitting:
    """How games are played in one run of the program."""

    config: Config
    path: Path  # Of the save.
    saves_at_end: bool = False
    debug: bool = False
    skip_bad: bool = False  # When the files are read again.

    def play(
        self, game: Game, reopened: ResumedGame | None = None, notices: Sequence[str] = ()
    ) -> int:
        """Plays a game, and any that its last screen leads to. Returns an exit status."""
        while True:
            status, session = self._once(game, reopened, notices)
            if status or not (session.wants_new_game or session.practice_from):
                return status
            self.saves_at_end &= (
                session.wants_new_game
            )  # Practice must not take the place of a save.
            if session.practice_from:
                moment, advice = session.practice_from
                game, notices = moment.for_practice(fresh_seed()), [advice]
            else:
                game, notices = self._like(session.game), []
            reopened = None
            garbage.sweep_all()

    def _like(self, game: Game) -> Game:
        """Starts a game with the same entries, counts and player, and a new seed."""
        old = game.world
        new = Game(
            old.content,
            fresh_seed(),
            old.npc_count,
            old.object_count,
            character_of(old, old.content),
        )
        new.world.run_kind = RunKind.DEBUG if self.debug else RunKind.USUAL
        return new

    def _once(
        self, game: Game, reopened: ResumedGame | None, notices: Sequence[str]
    ) -> tuple[int, Session]:
        past = _past(game, reopened.path) if reopened else []
        journal, config = Journal(game, reopened), self.config
        settings = SessionSettings(
            config.keymap,
            self.debug,
            lambda: self._save(session.game),
            journal,
            config.low_hp,
            partial(reload_game, skip_bad=self.skip_bad),
            can_restart=True,
        )
        session = app.begin(game, settings, notices, past)
        closing: list[str] = []
        failures: list[str] = []

        def finish(crashed: bool) -> None:
            # A crash may leave half a turn played. The journal has the last whole one.
            if self.saves_at_end and not crashed:
                try:
                    closing.append(self._save(session.game))
                except SaveError as error:
                    failures.append(str(error))
            journal.close(sound=not crashed)

        status = run_full_screen(partial(loop.run, session), config, game.seed, finish)
        game = session.game  # A reload makes another.
        if status != CRASHED:
            heading = ["In practice:"] * (game.world.run_kind is RunKind.PRACTICE)
            closing[:0] = [*heading, *wrapped(ending.exit_summary(game.view, game.outcome))]
        if journal.failure:
            print_error(f"can't write the journal in {journal_folder.folder()}: {journal.failure}")
        elif journal.path and not game.outcome:
            closing.append(f"To resume: opal --continue {journal.path.stem}")
        closing.append(f"seed: {game.seed}")
        if game.outcome and game.world.run_kind is RunKind.DAILY:
            closing.append(story.line_to_share(game.view, game.seed, game.outcome.won))
        print_error(*failures)
        say(*closing)
        return 1 if failures else status, session

    def _save(self, game: Game) -> str:
        kept = api.save(game, self.path)
        return f"Saved to {self.path}." + (f" What was there before is now {kept}." if kept else "")


def practise(game: Game, config: Config, notices: Sequence[str] = ()) -> int:
    """Takes over a moment of an old game, as a new one. Returns an exit status."""
    sitting = Sitting(config, save_file.default_path())
    return sitting.play(game.for_practice(fresh_seed()), notices=notices)


def _past(game: Game, journal: Path) -> list[PastCommand]:
    with contextlib.suppress(OSError, ValueError):  # The game can do without.
        contents = records.read_all(journal.read_bytes())
        return rewind.last_moments(contents, game.view.turn, MAX_MOMENTS)
    return []
