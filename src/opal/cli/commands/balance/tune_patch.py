"""New HP and DAM for the NPCs in a pack's own files: as a diff, or written in their place."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from opal.content.load.pack_files import is_zip
from opal.content.model.pack import Content
from opal.content.model.steps import format_term
from opal.content.model.templates import NpcTemplate
from opal.content.parse.document import Document, parse_document
from opal.content.parse.encoding import encoding_of
from opal.content.parse.entries import Entry
from opal.content.write.dice_patch import unified_diff, with_dice, with_lines
from opal.core.dice import Dice
from opal.core.errors import OpalError
from opal.core.shell_quoting import command_line
from opal.core.text import printable
from opal.storage import files

_Change = tuple[NpcTemplate, NpcTemplate]  # An NPC as it is, and as it is to be.


def changed_dice(old: NpcTemplate, new: NpcTemplate) -> Iterator[tuple[str, Dice, Dice]]:
    """Yields the keyword of each roll that differs, with its old and its new dice."""
    rolls = ("HP", old.hp, new.hp), ("DAM", old.damage, new.damage)
    return (roll for roll in rolls if roll[1] != roll[2])


class TunePatch:
    """The files of a pack as they are now, and any changes to them."""

    def __init__(self, documents: Sequence[Document], content: Content) -> None:
        self._entries = [entry for document in documents for entry in document.entries]
        self.npcs = [npc for npc in content.npcs if self._entry_of(npc)]
        paths = (Path(entry.report.path) for entry in map(self._entry_of, self.npcs) if entry)
        self._old = {path: _read(path) for path in dict.fromkeys(paths)}
        self._new: dict[Path, bytes] = {}
        # `patch` takes no name that leads out of the folder in which it works.
        is_below = all(Path.cwd() in Path(os.path.realpath(path)).parents for path in self._old)
        self._folder = Path() if is_below else next(iter(self._old)).parent

    def _entry_of(self, npc: NpcTemplate) -> Entry | None:
        """Finds an NPC's entry by identity, since two entries may be equal in every field."""
        return next((entry for entry in self._entries if entry.template is npc), None)

    def set_changes(self, changes: Sequence[_Change]) -> None:
        """Works out the new files, in which some of `npcs` are each replaced by another."""
        lines: dict[Path, dict[int, Dice]] = {}
        for old, new in changes:
            entry = self._entry_of(old)
            assert entry
            for key, _, dice in changed_dice(old, new):
                if key not in entry.inherited:
                    lines.setdefault(Path(entry.report.path), {})[entry.spans[key].line] = dice
        self._new = {path: with_dice(self._old[path], each) for path, each in lines.items()}
        for path, data in self._new.items():
            entries = parse_document(data, str(path)).entries
            found = {span.line: value for entry in entries for _, value, span in entry.lines}
            if wrong := [line for line, dice in lines[path].items() if found.get(line) != dice]:
                raise OpalError(f"can't rewrite the dice on line {wrong[0]} of {path}; retype them")
        for path, additions in self._lines_to_add(changes).items():
            self._new[path] = with_lines(self._new.get(path, self._old[path]), additions)

    def _lines_to_add(self, changes: Sequence[_Change]) -> dict[Path, dict[int, list[str]]]:
        """Returns what must go below each LIKE, where an NPC and its model no longer agree."""
        tuned = {id(old): new for old, new in changes}
        models = {npc.name.casefold(): npc for npc in reversed(self.npcs)}
        added: dict[Path, dict[int, list[str]]] = {}
        for npc in self.npcs:
            entry = self._entry_of(npc)
            if not entry or not entry.inherited:
                continue
            model = models.get(entry.values["like"].casefold(), npc)
            lent = npc if model is npc else tuned.get(id(model), model)  # A base is never tuned.
            for key, _, dice in changed_dice(lent, tuned.get(id(npc), npc)):
                if key in entry.inherited:
                    in_file = added.setdefault(Path(entry.report.path), {})
                    line = f"{key} {format_term(dice)}"
                    in_file.setdefault(entry.spans["LIKE"].line, []).append(line)
        return added

    def diff(self) -> bytes:
        """Returns the changes as a unified diff."""
        return b"".join(map(self._diff_of, self._new))

    def _diff_of(self, path: Path) -> bytes:
        name = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(self._folder)))
        return unified_diff(os.fsencode(name.as_posix()), self._old[path], self._new[path])

    def print_diff(self) -> None:
        """Prints the exact bytes, except to a terminal, which gets them as harmless text."""
        if not sys.stdout.isatty():
            sys.stdout.flush()
            sys.stdout.buffer.write(self.diff())
            return
        for path, new in self._new.items():
            texts = ("\n".join(_printable_lines(each)).encode() for each in (self._old[path], new))
            print(unified_diff(printable(str(path)).encode(), *texts).decode(), end="")

    def advice(self) -> list[str]:
        """Says how to apply the diff, if there is one."""
        folder = [] if self._folder == Path() else ["-d", self._folder]
        command = command_line("patch", "-p0", *folder)
        return [f"To apply the diff, give it to {command}, or add --write."] if self._new else []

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
            backup = _unused_backup_path(path)
            with files.file_errors(path, "write"):
                mode = stat.S_IMODE(path.stat().st_mode)
                files.write_atomically(backup, self._old[path], mode)
                files.write_atomically(files.target_of(path), data, mode)
            done.append(f"Changed {path}; the old one is {backup.name}.")
        return done


def _unused_backup_path(path: Path) -> Path:
    backup, number = Path(f"{path}.orig"), 1
    while os.path.lexists(backup):
        number += 1
        backup = Path(f"{path}.orig{number}")
    return backup


def _printable_lines(data: bytes) -> list[str]:
    return [*map(printable, data.decode(encoding_of(data), "replace").splitlines()), ""]


def _read(path: Path) -> bytes:
    if archive := next(filter(is_zip, path.parents), None):
        raise OpalError(f"no diff can change {archive}; unpack it, and tune the folder")
    with files.file_errors(path, "read"):
        return files.target_of(path).read_bytes()
