"""One game on the terminal, from its first frame to its last words."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from opal import api
from opal.cli.messages import complain, say, wrapped
from opal.cli.options import fresh_seed
from opal.cli.reloading import reload
from opal.cli.screen import CRASHED, on_screen
from opal.cli.starting import character_of
from opal.core import garbage
from opal.engine.game import Game, Moment
from opal.engine.model.chronicle import Standing
from opal.storage import journal_folder, records, retracing, saves
from opal.storage.files import SaveError
from opal.storage.journal import Journal
from opal.storage.recovery import Reopened
from opal.terminal import loop
from opal.ui import app
from opal.ui.config import Config
from opal.ui.modes.session import MOST_MOMENTS, Session, Settings
from opal.ui.text import pages, story


@dataclass()
class Sitting:
    """How games are played in one run of the program."""

    config: Config
    path: Path  # Of the save.
    saves_at_end: bool = False
    debug: bool = False
    skip_bad: bool = False  # When the files are read again.

    def play(
        self, game: Game, reopened: Reopened | None = None, notices: Sequence[str] = ()
    ) -> int:
        """Plays a game, and any that its last screen leads to. Returns an exit status."""
        while True:
            status, session = self._once(game, reopened, notices)
            if status or not (session.again or session.practice):
                return status
            self.saves_at_end &= session.again  # Practice must not take the place of a save.
            if session.practice:
                moment, advice = session.practice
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
        new.world.standing = Standing.DEBUG if self.debug else Standing.USUAL
        return new

    def _once(
        self, game: Game, reopened: Reopened | None, notices: Sequence[str]
    ) -> tuple[int, Session]:
        past = _past(game, reopened.path) if reopened else []
        journal, config = Journal(game, reopened), self.config
        settings = Settings(
            config.keymap,
            self.debug,
            lambda: self._save(session.game),
            journal,
            config.low_hp,
            partial(reload, skip_bad=self.skip_bad),
            offers_another=True,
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

        status = on_screen(partial(loop.run, session), config, game.seed, finish)
        game = session.game  # A reload makes another.
        if status != CRASHED:
            heading = ["In practice:"] * (game.world.standing is Standing.PRACTICE)
            closing[:0] = [*heading, *wrapped(pages.farewell(game.view, game.outcome))]
        if journal.trouble:
            complain(f"can't write the journal in {journal_folder.folder()}: {journal.trouble}")
        elif journal.path and not game.outcome:
            closing.append(f"To resume: opal --continue {journal.path.stem}")
        closing.append(f"seed: {game.seed}")
        if game.outcome and game.world.standing is Standing.DAILY:
            closing.append(story.line_to_share(game.view, game.seed, game.outcome.won))
        complain(*failures)
        say(*closing)
        return 1 if failures else status, session

    def _save(self, game: Game) -> str:
        kept = api.save(game, self.path)
        return f"Saved to {self.path}." + (f" What was there before is now {kept}." if kept else "")


def practise(game: Game, config: Config, notices: Sequence[str] = ()) -> int:
    """Takes over a moment of an old game, as a new one. Returns an exit status."""
    sitting = Sitting(config, saves.default_path())
    return sitting.play(game.for_practice(fresh_seed()), notices=notices)


def _past(game: Game, journal: Path) -> list[Moment]:
    with contextlib.suppress(OSError, ValueError):  # The game can do without.
        contents = records.read_all(journal.read_bytes())
        return retracing.last_moments(contents, game.view.turn, MOST_MOMENTS)
    return []
