"""`opal new`: a small pack to start from."""

import contextlib
import os
import re
from pathlib import Path

from opal import api
from opal.cli.messages import say
from opal.cli.options import Parser, pack_name
from opal.content import pack_paths
from opal.content.load import pack_files
from opal.content.load.pack_members import PackError
from opal.core import spelling
from opal.core.errors import OpalError, os_reason
from opal.core.shell_quoting import command_line
from opal.storage.files import home

_STARTERS = Path(__file__).with_name("starters")
_FILE_NAME = "world_desc"


def main(arguments: list[str]) -> int:
    parser = Parser.of("new", "cellar")
    parser.add_argument("folder", type=pack_name, metavar="DIR", help="the folder to make")
    parser.add_argument("--base", metavar="PACK", help="make it a mod of the pack of that name")
    options = parser.parse_args(arguments)

    folder, known_packs = Path(options.folder), pack_paths.named_packs(home() / "packs")
    text = (_STARTERS / ("game_desc" if options.base is None else "mod_desc")).read_text("utf-8")
    blanks = {"TITLE": pack_paths.title_of(folder).replace("#", "").strip() or "untitled"}
    if options.base is not None:
        blanks["BASE"] = _checked_base(options.base, known_packs)
    _write_pack(folder, re.sub(r"\{(\w+)\}", lambda found: blanks[found[1]], text))

    # A pack's name goes before a folder's, and a dash would start an option.
    needs_path = options.folder.casefold() in known_packs or options.folder.startswith("-")
    pack = f"{os.curdir}{os.sep}{options.folder}" if needs_path else options.folder
    say(f"Wrote {folder / _FILE_NAME}. Its comments say what to try. Next:")
    playing = ["--pack", pack, "--debug"], ["sim", "--pack", pack]
    for command in (["check", pack], ["test", pack], *playing):
        say(f"  {command_line('opal', *command)}")
    return 0


def _checked_base(name: str, known_packs: dict[str, Path]) -> str:
    if name.casefold() not in known_packs:
        advice = spelling.suggestion(name, known_packs)
        raise OpalError(f"no pack is named {name}; {advice}. Put one of your own in ~/.opal/packs.")
    api.load_content(pack=name)  # A mod of a broken pack would seem broken itself.
    return name


def _write_pack(folder: Path, text: str) -> None:
    with contextlib.suppress(PackError):
        if folder.is_dir():
            first, *_ = pack_files.read_pack(folder).data
            raise OpalError(f"{folder} already holds a pack, in {first.name}; name another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / _FILE_NAME).open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise OpalError(f"{error.filename} already exists; name another folder") from error
    except OSError as error:
        raise OpalError(f"can't write {folder / _FILE_NAME}: {os_reason(error)}") from error
