"""The packs that the title screen offers."""

from opal.cli.launch import load_content
from opal.cli.launch.game_options import parse_game_options
from opal.content import pack_paths
from opal.content.model.pack import Content
from opal.storage.files import home

_TASK_PREFIX = "task-"  # Such packs are for bots to learn on.


def pack_choices() -> dict[str, list[str]]:
    """Returns the options that choose each game, by a name for it. The usual one is first."""
    by_path = {path: name for name, path in pack_paths.named_packs(home() / "packs").items()}
    names = sorted(by_path.values(), key=lambda name: name != pack_paths.DEFAULT_PACK)
    packs = {name: [f"--pack={name}"] for name in names if not name.startswith(_TASK_PREFIX)}
    source = load_content.source_of(parse_game_options([]))
    return {"your loose files": [], **packs} if source.npc_desc or source.obj_desc else packs


def content_of_choice(*options: str) -> Content:
    """Loads the content that one of `pack_choices` names."""
    return load_content.content_for(parse_game_options([*options]), [], keep=True)
