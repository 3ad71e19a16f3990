"""Finds the journal of a game, and opens it to be listed or played on."""

import contextlib
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from opal.core.errors import os_reason, require
from opal.engine.game import Game, PastCommand
from opal.storage.files import SaveError, write_atomically
from opal.storage.journal import journal_folder, records, rewind
from opal.storage.journal.checkpoints import closing_summary
from opal.storage.journal.journal_file import JournalFile
from opal.storage.journal.restore import restore_game
from opal.storage.locks import try_lock
from opal.storage.summary import Summary, summarise


class ResumedGame(NamedTuple):
    """A game at its last certain state, with its locked journal, ready to be written on."""

    game: Game
    file: JournalFile
    part_digests: dict[int, bytes]  # For a `CheckpointWriter`.
    recent_commands: Callable[[], list[PastCommand]]  # Plays them again, for the story.
    whole: bool  # False if the journal is damaged, or if the rules can't play all of it again.
    notices: list[str]  # For the player, on whatever was lost, kept or passed over.

    @property
    def path(self) -> Path:
        return self.file.path


@contextlib.contextmanager
def journal_errors(path: Path) -> Iterator[None]:
    """Turns whatever is wrong with a journal into a SaveError."""
    advice = "opal games lists the others."
    try:
        require(path.is_file() or not path.exists(), "is not an ordinary file")  # It may not end.
        yield
    except FileNotFoundError:
        message = f"there is no game {path.stem}. opal games lists those there are."
        raise SaveError(message) from None
    except OSError as error:
        raise SaveError(f"can't open {path}: {os_reason(error)}. {advice}") from error
    except ValueError as error:
        raise SaveError(f"{path} {error}. It is untouched; {advice}") from error


def passed_over(path: Path, error: SaveError) -> str:
    """Words an error from `journal_errors` for when another game is opened instead."""
    reason = error.__cause__ or "is gone"
    if isinstance(reason, OSError):
        reason = f"can't be opened: {os_reason(reason)}"
    return f"Passed over game {path.stem}, whose journal {reason}."


def reopen(path: Path) -> ResumedGame | None:
    """Locks a journal and restores its game, unless a running game has it. Raises SaveError."""
    with journal_errors(path), contextlib.ExitStack() as stack:
        file = stack.enter_context(path.open("r+b", buffering=0))
        if not try_lock(file.fileno()):
            return None
        data = file.read()
        contents = records.read_all(data)
        game, length, reader, loss = restore_game(contents)
        part_digests = reader.sound_parts(length)
        notices = [loss] if loss else []
        if length < len(data) and not game.outcome:
            kept = path.with_suffix(f".{zlib.crc32(data):08x}.kept")
            try:
                write_atomically(kept, data)
                notices.append(f"The old journal is kept as {kept.name}.")
            except OSError:  # Without a copy nothing may be cut off, so play is added after it all.
                length, part_digests = len(data), {}
        stack.pop_all()
        journal = JournalFile(path, file, length)
        recent = partial(rewind.last_commands, contents, game.view.turn, reader=reader)
        return ResumedGame(game, journal, part_digests, recent, not loss, notices)


def summary_of(path: Path) -> Summary:
    """Says how the game that `resume_game` would give stands. Raises SaveError."""
    closing = closing_summary(path)
    if closing and closing.ended:
        return closing
    with journal_errors(path):
        contents = records.read_all(path.read_bytes())
        if closing and not contents.damaged:
            return closing
        return summarise(restore_game(contents).game)


def unfinished_games() -> Iterator[tuple[Path, Summary]]:
    """Yields the games that were left unfinished, the latest first, reading as little as it can."""
    for path in journal_folder.journals():
        with contextlib.suppress(SaveError):
            if not journal_folder.in_use(path):
                summary = closing_summary(path) or summary_of(path)
                if not summary.ended:
                    yield path, summary


def resume_game(id: int | None) -> ResumedGame:
    """Opens one game, or else the latest good one that is unfinished. Raises SaveError."""
    busy = False
    faults: dict[Path, SaveError] = {}
    for path in journal_folder.journals() if id is None else [journal_folder.path_of(id)]:
        closing = closing_summary(path)
        if closing and closing.ended:
            continue
        try:
            resumed = reopen(path)
        except SaveError as error:
            faults[path] = error
            continue
        if resumed is None:
            busy = True
        elif resumed.game.outcome:
            resumed.file.close()
        else:
            resumed.notices[:0] = [passed_over(*fault) for fault in faults.items()]
            return resumed
    if busy:
        raise SaveError("that game is being played in another terminal. Quit it there first.")
    if faults:
        raise next(iter(faults.values()))
    if id is None:
        raise SaveError("there is no unfinished game. Leave out --continue to start one.")
    raise SaveError(f"game {id} has ended. To watch it: opal replay {id}")


def journal_ending_at(game: Game) -> ResumedGame | None:
    """Opens the journal that stops where a loaded save does, so that one game has one journal."""
    for path in journal_folder.journals():
        closing = closing_summary(path)
        if closing and closing.checksum in game.saved_as:
            with contextlib.suppress(SaveError):
                return reopen(path)
    return None
