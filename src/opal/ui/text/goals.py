"""The player's goal in a sentence, worked out from the pack's exits, prizes and bosses."""

from collections.abc import Container

from opal.content.model import quest
from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.core.english import join_words
from opal.engine.knowledge.view import View
from opal.engine.name_forms import the
from opal.ui.text.phrases import first_paragraph, floor_name


def goal(content: Content, prizes: Container[ObjectTemplate]) -> str:
    """Says what comes next for a player who has some prizes, in a sentence."""
    for tile in content.exits:
        if prize := quest.prize_for(content, tile):
            name, way_out = the(prize), the(tile)
            if prize in prizes:
                return f"Bring {name} to {way_out}{_on_floor(content, tile)}."
            return f"Find {name}{_on_floor(content, prize)}, and bring it to {way_out}."
    if content.bottom == 1 and content.game.description:  # A puzzle states its own goal.
        return first_paragraph(content.game.description)
    options = (option for vault in content.setting.vaults for option in vault.legend_options)
    in_vaults = (content.npc.find(option.name) for option in options)
    if any(map(content.boss_floor, content.npcs)) or any(npc and npc.boss for npc in in_vaults):
        return "Kill the boss." if content.bottom == 1 else "Go down and kill the boss."
    if content.exits:
        ways = (the(tile) + _on_floor(content, tile) for tile in content.exits)
        return f"Reach {join_words([*dict.fromkeys(ways)], 'or')}."
    if content.bottom is None:
        return "Go as deep as you can."
    return first_paragraph(content.game.description) or "Stay alive."


def current_goal(view: View) -> str:
    """Says what comes next, given the prizes that the player holds now."""
    return goal(view.content, [item.template for item in view.kit.prizes])


def _on_floor(content: Content, entry: ObjectTemplate | TileTemplate) -> str:
    floor = quest.guaranteed_floor(content, entry)
    return f" on {floor_name(content, floor)}" if floor and content.bottom != 1 else ""
