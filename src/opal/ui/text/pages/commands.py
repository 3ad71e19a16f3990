"""Puts the legal commands into words, and reads them back, for a program that plays by text."""

from collections.abc import Callable, Iterable
from functools import partial

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.effects.item_effects import is_aimed
from opal.engine.knowledge.view import View, require_view
from opal.engine.name_forms import effect_title
from opal.ui.text.describe.objects import slot_name
from opal.ui.text.phrases import bearing, one_line


def command_words(view: View) -> dict[str, Command]:
    """Returns each legal command by its words, such as `throw dagger at rat 2`."""
    commands = require_view(view).legal_commands()
    npcs, places = npc_names(view), pack_names(view)
    phrases = []
    for command in commands:
        words, target = _words(view, command, places), getattr(command, "target", None)
        phrases.append(words if target is None else f"{words} at {npcs[target]}")
    return dict(zip(_numbered_apart(phrases), commands, strict=True))


def list_commands(view: View) -> str:
    """Says all that `read_command` would take now. The last line lists the `command_words`."""
    lines = [f"Commands: {'; '.join(command_words(view))}."]
    if aimed := _aimed_commands(view):
        example = f"{next(iter(aimed))} at 2 north and 1 east"
        lines.insert(0, f'These take any place in range, as in "{example}": {"; ".join(aimed)}.')
    return "\n".join(lines)


def read_command(view: View, text: str) -> Command | None:
    """Returns the legal command that some text gives, in any letter case, spacing or quotes."""
    listed = {words.casefold(): command for words, command in command_words(view).items()}
    as_typed = " ".join(text.casefold().split())
    said = as_typed.strip("\"'`. ")
    if command := listed.get(as_typed) or listed.get(said):
        return command
    deed, _, place = said.rpartition(" at ")
    for words, aim_at in _aimed_commands(view).items():
        if words.casefold() == deed:
            cells = (c for c in grid.members(grid.INTERIOR) if bearing(view.cell, c) == place)
            return next((each for each in map(aim_at, cells) if not view.refusal(each)), None)
    return None


def _aimed_commands(view: View) -> dict[str, Callable[[Cell], Command]]:
    """Returns a maker of each command that could be aimed at some cell now, by its words."""
    makers: list[Callable[[Cell], Command]] = [actions.Fire]
    for index, item in view.kit.carried.items():
        makers.append(partial(actions.Throw, index))
        if is_aimed(view.content, item.template):
            makers.append(partial(actions.Use, index))
    makers += [partial(actions.UseSkill, n) for n in view.skills if view.content.effect[n].aimed]
    beside, places = grid.neighbours(view.cell), pack_names(view)
    ready = [make for make in makers if not all(view.refusal(make(cell)) for cell in beside)]
    phrases = _numbered_apart(_words(view, make(view.cell), places) for make in ready)
    return dict(zip(phrases, ready, strict=True))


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
