"""New HP and DAM for the NPCs in a pack's own files: as a diff, or written in their place."""

import itertools
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from opal.content.load.pack_files import is_zip
from opal.content.model.pack import Content
from opal.content.model.templates import NpcTemplate
from opal.content.parse.document import Document, parse_document
from opal.content.parse.encoding import encoding_of
from opal.content.write import dice_patch
from opal.core.dice import Dice
from opal.core.errors import OpalError
from opal.core.shell import command_line
from opal.core.text import printable
from opal.storage import files


def changed_dice(old: NpcTemplate, new: NpcTemplate) -> Iterator[tuple[str, Dice, Dice]]:
    """Yields the keyword of each roll that differs, with its old and its new dice."""
    rolls = ("HP", old.hp, new.hp), ("DAM", old.damage, new.damage)
    return (roll for roll in rolls if roll[1] != roll[2])


class TunePatch:
    """The files of a pack as they are now, and any changes to them."""

    def __init__(self, documents: Sequence[Document], content: Content) -> None:
        entries = [(Path(each.path), entry) for each in documents for entry in each.entries]
        self._homes = {id(entry.template): (path, entry) for path, entry in entries}
        self.npcs = [npc for npc in content.npcs if id(npc) in self._homes]
        self._old = {path: _read(path) for path in (self._homes[id(n)][0] for n in self.npcs)}
        self._new: dict[Path, bytes] = {}
        # `patch` takes no name that leads out of the folder in which it works.
        is_below = all(Path.cwd() in Path(os.path.realpath(path)).parents for path in self._old)
        self._folder = Path() if is_below else next(iter(self._old)).parent

    def change(self, changes: Sequence[tuple[NpcTemplate, NpcTemplate]]) -> None:
        """Works out the new files, in which some of `npcs` are each replaced by another."""
        lines: dict[Path, dict[int, Dice]] = {}
        for old, new in changes:
            path, entry = self._homes[id(old)]
            for key, _, dice in changed_dice(old, new):
                lines.setdefault(path, {})[entry.spans[key].line] = dice
        self._new = {
            path: dice_patch.with_dice(self._old[path], each) for path, each in lines.items()
        }
        for path, data in self._new.items():
            entries = parse_document(data, str(path)).entries
            found = {place.line: value for entry in entries for _, value, place in entry.lines}
            if faults := [line for line, dice in lines[path].items() if found.get(line) != dice]:
                raise OpalError(
                    f"can't rewrite the dice on line {faults[0]} of {path}; retype them"
                )

    def diff(self) -> bytes:
        """Returns the changes as a unified diff."""
        return b"".join(map(self._diff_of, self._new))

    def _diff_of(self, path: Path) -> bytes:
        name = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(self._folder)))
        return dice_patch.unified_diff(
            os.fsencode(name.as_posix()), self._old[path], self._new[path]
        )

    def print_diff(self) -> None:
        """Prints the very bytes, except to a terminal, which gets them as harmless text."""
        if not sys.stdout.isatty():
            sys.stdout.flush()
            sys.stdout.buffer.write(self.diff())
            return
        for path, new in self._new.items():
            texts = ("\n".join(_lines(each)).encode() for each in (self._old[path], new))
            print(dice_patch.unified_diff(printable(str(path)).encode(), *texts).decode(), end="")

    def advice(self) -> list[str]:
        """Says how to apply the diff, if there is one."""
        command = command_line("patch", "-p0", *["-d", self._folder] * (self._folder != Path()))
        return [f"To apply the diff, give it to {command}, or add --write."] * bool(self._new)

    def check_writable(self) -> None:
        """Raises OpalError now if `write` would fail later."""
        for path in self._old:
            with files.file_errors(path, "write"):
                files.check_writable(path)

    def write(self) -> list[str]:
        """Changes the files, each after it has been copied, and says what it did."""
        for path in self._new:
            if _read(path) != self._old[path]:
                raise OpalError(f"{path} was edited meanwhile, so no file is changed; use the diff")
        done = []
        for path, data in self._new.items():
            names = (
                Path(f"{path}.orig{number if number > 1 else ''}") for number in itertools.count(1)
            )
            backup = next(name for name in names if not os.path.lexists(name))
            with files.file_errors(path, "write"):
                mode = stat.S_IMODE(path.stat().st_mode)
                files.write_atomically(backup, self._old[path], mode)
                files.write_atomically(files.target_of(path), data, mode)
            done.append(f"Changed {path}; the old one is {backup.name}.")
        return done


def _lines(data: bytes) -> list[str]:
    return [*map(printable, data.decode(encoding_of(data), "replace").splitlines()), ""]


def _read(path: Path) -> bytes:
    if archive := next(filter(is_zip, path.parents), None):
        raise OpalError(f"no diff can change {archive}; unpack it, and tune the folder")
    with files.file_errors(path, "read"):
        return files.target_of(path).read_bytes()
