"""Whatever a pack says, the player is told nothing that the view hides, and no bad advice."""

import random
import re

import pytest

import opal
from opal.engine.events import Affected, Said, Sensed
from opal.ui.keymap import DIRECTIONS, Action, Keymap
from opal.ui.text.messages.narration import narrate
from tests.support.monkey import monkey_command
from tests.support.packs import NPCS, game_of, packs
from tests.support.sessions import Seat
from tests.support.sizes import for_any, sampled
from tests.support.wandering import toughened

COMMANDS = 150
# Each action has a key that is in no sentence, so that advice can be picked out.
KEYS = {action: chr(ord("①") + number) for number, action in enumerate(Action)}
CHORES = [Action.EXPLORE] * 4 + [Action.ATTACK] * 4 + [Action.DESCEND, Action.PICK_UP, *DIRECTIONS]
SUMMONS_IN_A_GIST = re.compile(r"(?<=[(,]) ?summons [^,)]*")


def names_in(words):
    return {name for name in NPCS if re.search(rf"\b{name}\b", words)}


def facts_of(event):
    """An event's fields as text, with each entry as its name alone."""
    values = (getattr(event, name) for name in event.__dataclass_fields__)
    parts = (part for value in values for part in (value if type(value) is tuple else [value]))
    return " ".join(str(getattr(getattr(p, "template", p), "name", p)) for p in parts)


@for_any(packs, few=3, many=70)
def test_no_message_or_event_names_an_npc_that_is_not_in_the_view_before_or_after(text):
    """The outcome may name the killer, a lair's hint what lurks, and gear what it can summon."""
    game, bot = game_of(text), opal.Bot()
    for step in range(COMMANDS):
        before = game.view
        command = (step % 3 and bot(before)) or monkey_command(before, f"{len(text)} {step}")
        events = [e for e in game.play(command) if not isinstance(e, opal.Outcome | Sensed)]
        known = {npc.template.name for npc in (*before.npcs, *game.view.npcs)}
        seemings = tuple(f"The {pile.top.name} is " for pile in before.piles.values())
        for event in events:
            if isinstance(event, Said) and event.words.startswith(seemings):
                known |= names_in(event.words)  # It was in the view, as an object.
            if isinstance(event, Affected) and event.npc and event.npc.name in known:
                known |= names_in(event.words)  # It was seen to turn into that.
            assert names_in(facts_of(event)) <= known, event
        for words, _ in narrate(before.content, events, Keymap()):
            assert names_in(SUMMONS_IN_A_GIST.sub("", words)) <= known, words
        if game.outcome:
            break


def follow_advice(game, presses, seed):
    """Plays by the keys, takes some of the advice that is given, and returns how much."""
    seat = Seat(game, keymap=Keymap({action: [key] for action, key in KEYS.items()}))
    session = seat.session
    chance, bot, taken = random.Random(seed), opal.Bot(), 0

    def press(key):
        session.press(key)
        session.settle()

    for _ in range(presses):
        if game.outcome:
            break
        said = " ".join(words for words, _ in session.log.on_screen)
        advised = [key for key in KEYS.values() if key in said]
        last = session.past[-1] if session.past else None
        if game.view.choices:
            seat.play(bot(game.view))
        elif advised and chance.random() < 0.8:
            press(key := chance.choice(advised))
            has_played = bool(session.past) and session.past[-1] is not last
            assert has_played or len(session.modes) > 1, (said, key, session.log.on_screen)
            taken += 1
        elif chance.random() < 0.7:
            press(KEYS[chance.choice(CHORES)])
        else:
            press("Escape")
            session.play(bot(game.view) or opal.Rest())
        if len(session.modes) > 1 and not game.outcome:
            press("Escape")
    return taken


@for_any(packs, few=3, many=60)
def test_any_key_that_a_message_advises_is_accepted(text):
    follow_advice(game_of(text), 80, text)


@pytest.mark.parametrize("seed", sampled(["vet1", *range(5)]))
def test_any_key_that_is_advised_in_the_mine_is_accepted(bundled, seed):
    assert follow_advice(toughened(opal.Game(bundled, seed)), 300, seed) > 10
