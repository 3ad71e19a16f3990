"""From a journal back to its game."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgpack

from opal.core.errors import cause, require
from opal.engine.commands import Command
from opal.engine.game import Game
from opal.storage import journal_folder, records, snapshot
from opal.storage.codec import Codec
from opal.storage.files import SaveError
from opal.storage.locks import try_lock
from opal.storage.records import Inflater, Record, Summary


class Reopened(NamedTuple):
    """A locked journal, ready to be written on from its last good record."""

    path: Path
    file: IO[bytes]
    length: int
    content: bytes
    game: Game
    whole: bool  # False if something after that record had to be dropped.


def standing(game: Game) -> list[int]:
    """Written with each step. If playing the step again gives anything else, the rules differ."""
    view = game.view
    return [view.depth, view.score, view.hp, view.cell]


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever is wrong with a journal into a SaveError."""
    advice = "opal games lists the others."
    try:
        yield
    except FileNotFoundError:
        raise SaveError(
            f"there is no game {path.stem}. opal games lists those there are."
        ) from None
    except OSError as error:
        raise SaveError(f"can't open {path}: {cause(error)}. {advice}") from error
    except ValueError as error:
        raise SaveError(f"{path} {error}. It is untouched; {advice}") from error


def _last(kind: str, journal: Sequence[Record]) -> int:
    found = [index for index, record in enumerate(journal) if record.kind == kind]
    require(found, "is cut short or damaged before its first turn")
    return found[-1]


def _steps_after(index: int, journal: Sequence[Record]) -> list[Any]:
    inflater = Inflater()
    return [inflater.read(each.payload) for each in journal[index:] if each.kind == records.STEP]


def _rebuild(journal: Sequence[Record]) -> tuple[Game, bool]:
    """The game, and whether today's rules could play every step that follows the last snapshot."""
    index = _last(records.SNAPSHOT, journal)
    content = journal[_last(records.CONTENT, journal[:index])]
    try:
        version, plain, saved_as = Inflater().read(journal[index].payload)
        plain["content"] = Inflater().read(content.payload)
        require(type(version) is int and version >= 1, "it has no version")
        if version <= snapshot.VERSION:
            steps = _steps_after(index, journal)
            game, played = _replay(plain, version, steps)
            if played < len(steps):
                game, _ = _replay(plain, version, steps[:played])
            game.saved_as.update(map(str, saved_as))
            return game, played == len(steps)
    except (ValueError, TypeError) as error:
        raise ValueError(f"holds an impossible game: {error}") from error
    raise ValueError("is from a newer opal; upgrade")


def _replay(plain: Any, version: int, steps: Sequence[Any]) -> tuple[Game, int]:
    game, codec = Game.of(snapshot.from_plain(plain, version)), Codec()
    for played, (commands, (_, *expected), *_) in enumerate(steps):
        for command in commands:
            game.play(codec.decode(Command, command))
        if standing(game) != expected:
            return game, played
    return game, len(steps)


def reopen(path: Path) -> Reopened | None:
    """None if a running game has the journal. Raises SaveError."""
    with explained(path), contextlib.ExitStack() as stack:
        file = stack.enter_context(path.open("r+b", buffering=0))
        if not try_lock(file.fileno()):
            return None
        data = file.read()
        journal = records.read_all(data)
        game, faithful = _rebuild(journal)
        length = journal[-1].end
        if length < len(data):
            # Usually one torn record. After damage in mid-file it is more, and so it is kept.
            with contextlib.suppress(OSError), path.with_suffix(".dropped").open("ab") as dropped:
                dropped.write(data[length:])
        content = journal[_last(records.CONTENT, journal)].payload
        stack.pop_all()
        return Reopened(path, file, length, content, game, faithful and length == len(data))


def summary_of(path: Path) -> Summary:
    """How a game stands, without playing any of it. Raises SaveError."""
    if summary := journal_folder.closing_summary(path):
        return summary
    with explained(path):
        journal = records.read_all(path.read_bytes())
        index = _last(records.SUMMARY, journal)
        try:
            found: Summary = Codec().decode(Summary, msgpack.unpackb(journal[index].payload))
            for _, (turn, depth, score, *_), *_ in _steps_after(index, journal)[-1:]:
                found = replace(found, turn=int(turn), depth=int(depth), score=int(score))
        except records.UNPACKING_ERRORS as error:
            raise ValueError("holds an impossible game") from error
        return found


def unfinished() -> Iterator[tuple[Path, Summary]]:
    """The games that could be resumed now, the latest first."""
    for path in journal_folder.journals():
        with contextlib.suppress(SaveError):
            summary = summary_of(path)
            if summary.won is None and not journal_folder.in_use(path):
                yield path, summary


def resume(id: int | None) -> Reopened:
    """One game, or else the latest that is unfinished and not in use. Raises SaveError."""
    busy = False
    for path in journal_folder.journals() if id is None else [journal_folder.path_of(id)]:
        closing = journal_folder.closing_summary(path)
        if closing and closing.won is not None:
            continue
        reopened = reopen(path)
        if reopened is None:
            busy = True
        elif reopened.game.outcome:
            reopened.file.close()
        else:
            return reopened
    if busy:
        raise SaveError("that game is being played in another terminal. Quit it there first.")
    if id is None:
        raise SaveError("there is no unfinished game. Leave out --continue to start one.")
    raise SaveError(f"game {id} has ended. To watch it: opal replay {id}")


def journal_ending_at(game: Game) -> Reopened | None:
    """The journal that stops just where a loaded save does, so that one game stays one journal."""
    for path in journal_folder.journals():
        closing = journal_folder.closing_summary(path)
        if closing and closing.checksum in game.saved_as:
            with contextlib.suppress(SaveError):
                return reopen(path)
    return None
