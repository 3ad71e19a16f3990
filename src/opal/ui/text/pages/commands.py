"""Puts the legal commands into words, for a program that plays by text."""

from collections.abc import Iterable

from opal.core.geometry.grid import Cell
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.knowledge.view import View, require_view
from opal.engine.name_forms import effect_title
from opal.ui.text.describe.objects import slot_name
from opal.ui.text.phrases import one_line


def command_words(view: View) -> dict[str, Command]:
    """Returns each legal command by its words, such as `throw dagger at rat 2`."""
    commands = require_view(view).legal_commands()
    npcs, places = npc_names(view), pack_names(view)
    phrases = []
    for command in commands:
        words, target = _words(view, command, places), getattr(command, "target", None)
        phrases.append(words if target is None else f"{words} at {npcs[target]}")
    return dict(zip(_numbered_apart(phrases), commands, strict=True))


def npc_names(view: View) -> dict[Cell, str]:
    """Names each NPC of the view, by its cell. Of namesakes, the nearest has no number."""
    names = _numbered_apart(npc.template.name for npc in view.npcs)
    return {npc.cell: name for npc, name in zip(view.npcs, names, strict=True)}


def pack_names(view: View) -> dict[int, str]:
    """Names each stack in the pack, by its index."""
    carried = view.kit.carried
    return dict(zip(carried, _numbered_apart(item.name for item in carried.values()), strict=True))


def _numbered_apart(names: Iterable[str]) -> list[str]:
    """Adds 2, 3 and so on to each name that has come before, in any letter case."""
    found: dict[str, str] = {}
    for name in map(one_line, names):
        distinct, number = name, 1
        while distinct.casefold() in found:
            number += 1
            distinct = f"{name} {number}"
        found[distinct.casefold()] = distinct
    return [*found.values()]


def _words(view: View, command: Command, places: dict[int, str]) -> str:
    """Returns the words of a command, without any target."""
    verb = type(command).__name__.lower()
    match command:
        case actions.Move(direction) | actions.Close(direction):
            return f"{verb} {direction.name.lower()}"
        case actions.Wear(index, slot) if slot is not None:
            return f"wear {places[index]} on {slot_name(slot)}"
        case actions.Use() | actions.Throw() | actions.Wear() | actions.Drop() | actions.Destroy():
            return f"{verb} {places[command.index]}"
        case actions.TakeOff(slot):
            return f"take off {view.kit.equipment[slot].name}"
        case actions.PickUp(position):
            item = view.underfoot[position]
            return f"{'buy' if item.sale else 'pick up'} {item.name}"
        case actions.UseSkill(name):
            return f"use {effect_title(name)}"
        case actions.Choose(index):
            name = view.choices[index]
            return f"choose {name if view.choice_items else effect_title(name)}"
    return verb
