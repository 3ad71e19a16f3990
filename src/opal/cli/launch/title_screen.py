"""TODO"""

from opal.cli.launch import load_content
from opal.cli.launch.game_options import parse_game_options
from opal.content import pack_paths
from opal.content.model.pack import Content
from opal.storage.files import home

_TASK_PREFIX = "task-"  # Such packs are for programs.


def pack_choices() -> dict[str, list[str]]:
    """Returns the options that choose each game, by a name for it. The usual one is first."""
    loose = load_content.source_of(parse_game_options([]))
    packs: dict[str, list[str]] = (
        {"your loose files": []} if loose.npc_desc or loose.obj_desc else {}
    )
    by_path = {path: name for name, path in pack_paths.named_packs(home() / "packs").items()}
    names = sorted(by_path.values(), key=lambda name: name != pack_paths.DEFAULT_PACK)
    return packs | {name: [f"--pack={name}"] for name in names if not name.startswith(_TASK_PREFIX)}


def content_of_choice(*options: str) -> Content:
    return load_content.content_for(parse_game_options([*options]), [], keep=True)
