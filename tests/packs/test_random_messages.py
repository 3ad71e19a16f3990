"""Whatever a pack says, the player is told nothing that the view hides."""

import re

import opal
from opal.engine.events import Affected, Sensed
from opal.ui.keymap import Keymap
from opal.ui.text.narration import narrate
from tests.support.monkey import monkey_command
from tests.support.packs import NPCS, game_of, packs
from tests.support.sizes import for_any

COMMANDS = 150


def names_in(words):
    return {name for name in NPCS if re.search(rf"\b{name}\b", words)}


def facts_of(event):
    """An event's fields as text, with each entry as its name alone."""
    values = (getattr(event, name) for name in event.__dataclass_fields__)
    parts = (part for value in values for part in (value if type(value) is tuple else [value]))
    return " ".join(str(getattr(getattr(p, "template", p), "name", p)) for p in parts)


@for_any(packs, few=10, many=150)
def test_no_message_or_event_names_an_npc_that_is_not_in_the_view_before_or_after(text):
    """The outcome is meant to name the killer, and a lair's hint what lurks there."""
    game, bot = game_of(text), opal.Bot()
    for step in range(COMMANDS):
        before = game.view
        command = (step % 3 and bot(before)) or monkey_command(before, f"{len(text)} {step}")
        events = [e for e in game.play(command) if not isinstance(e, opal.Outcome | Sensed)]
        known = {npc.template.name for npc in (*before.npcs, *game.view.npcs)}
        for event in events:
            if isinstance(event, Affected) and event.npc and event.npc.name in known:
                known |= names_in(event.words)  # It was seen to turn into that.
            assert names_in(facts_of(event)) <= known, event
        for words, _ in narrate(before.content, events, Keymap()):
            assert names_in(words) <= known, words
        if game.outcome:
            break
