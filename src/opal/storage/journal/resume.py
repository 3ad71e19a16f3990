"""Finds the journal of a game, and opens it to be listed or played on."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from opal.core.errors import os_reason, require
from opal.engine.game import Game
from opal.storage import summaries
from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, records
from opal.storage.journal.restore import restore_game
from opal.storage.locks import try_lock
from opal.storage.summary import Summary, summarise


class ResumedGame(NamedTuple):
    """A locked journal, ready to be written on from its last certain moment."""

    path: Path
    file: IO[bytes]
    length: int
    stored: dict[int, bytes]
    game: Game
    whole: bool  # False if it is damaged, or if the rules can't play all of it again.
    notices: list[str]  # What was lost, kept or passed over.


@contextlib.contextmanager
def journal_errors(path: Path) -> Iterator[None]:
    """Turns whatever is wrong with a journal into a SaveError."""
    advice = "opal games lists the others."
    try:
        require(path.is_file() or not path.exists(), "is not an ordinary file")  # It may not end.
        yield
    except FileNotFoundError:
        raise SaveError(
            f"there is no game {path.stem}. opal games lists those there are."
        ) from None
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
    """Locks a journal and rebuilds its game, unless a running game has it. Raises SaveError."""
    with journal_errors(path), contextlib.ExitStack() as stack:
        file = stack.enter_context(path.open("r+b", buffering=0))
        if not try_lock(file.fileno()):
            return None
        data = file.read()
        game, length, stored, loss = restore_game(records.read_all(data))
        notices = [loss] if loss else []
        if length < len(data) and not game.outcome:
            try:
                notices.append(
                    f"The old journal is kept as {journal_folder.keep(path, data).name}."
                )
            except OSError:  # Without a copy nothing may be cut off, so play is added after it all.
                length, stored = len(data), {}
        stack.pop_all()
        return ResumedGame(path, file, length, stored, game, not loss, notices)


def summary_of(path: Path) -> Summary:
    """Says how the game that `resume_game` would give stands. Raises SaveError."""
    closing = summaries.closing(path)
    if closing and closing.won is not None:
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
                summary = summaries.closing(path) or summary_of(path)
                if summary.won is None:
                    yield path, summary


def resume_game(id: int | None) -> ResumedGame:
    """Opens one game, or else the latest good one that is unfinished. Raises SaveError."""
    busy = False
    faults: dict[Path, SaveError] = {}
    for path in journal_folder.journals() if id is None else [journal_folder.path_of(id)]:
        closing = summaries.closing(path)
        if closing and closing.won is not None:
            continue
        try:
            reopened = reopen(path)
        except SaveError as error:
            faults[path] = error
            continue
        if reopened is None:
            busy = True
        elif reopened.game.outcome:
            reopened.file.close()
        else:
            reopened.notices[:0] = [passed_over(*fault) for fault in faults.items()]
            return reopened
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
        closing = summaries.closing(path)
        if closing and closing.checksum in game.saved_as:
            with contextlib.suppress(SaveError):
                return reopen(path)
    return None
