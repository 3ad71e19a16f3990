"""Says what the player is to do, as far as the entries tell."""

from collections.abc import Container

from opal.content.model import quest
from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.engine.english import the
from opal.engine.knowledge.view import View
from opal.ui.text import phrases


def goal(content: Content, prizes: Container[ObjectTemplate]) -> str:
    """Says what comes next for a player who has some prizes, in a sentence."""
    for tile in content.exits:
        if prize := quest.prize_for(content, tile):
            name, way_out = the(prize), the(tile)
            if prize in prizes:
                return f"Bring {name} to {way_out}{_on(content, tile)}."
            return f"Find {name}{_on(content, prize)}, and bring it to {way_out}."
    held = (
        content.npc.find(f.name) for vault in content.setting.vaults for f in vault.legend_options
    )
    if any(map(content.boss_floor, content.npcs)) or any(npc and npc.boss for npc in held):
        return "Go down and kill the boss."
    for tile in content.exits:
        return f"Reach {the(tile)}{_on(content, tile)}."
    return "Go as deep as you can."


def current_goal(view: View) -> str:
    """Does what `goal` does, for a moment of a game."""
    return goal(view.content, [item.template for item in view.kit.prizes])


def _on(content: Content, thing: ObjectTemplate | TileTemplate) -> str:
    floor = quest.guaranteed_floor(content, thing)
    return f" on {phrases.floor(content, floor)}" if floor and content.bottom != 1 else ""
