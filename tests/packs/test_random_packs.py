"""Whatever a pack says, it can be played, shown, explained and saved."""

import random
import re

import pytest
from hypothesis import given, settings

import opal
from opal.content.model.steps import EVENTS, STEPS, Comparison, ConditionKind
from opal.content.model.vocabulary import Ability, Layout, PlusNumber
from opal.content.parse.fields import KINDS
from opal.content.write.formatter import format_document
from opal.sim.bot.bot import Bot
from opal.sim.stats.spawn_chances import spawn_chances
from opal.storage.journal import records
from opal.storage.journal.restore import restore_game
from opal.storage.save import snapshot
from opal.ui.text.describe.entries import describe_entry
from tests.support.journals import journalled, reloaded, state
from tests.support.monkey import monkey_command
from tests.support.packs import crowded_packs, game_of, packs
from tests.support.scenes import content_of, of_kind, reading_of
from tests.support.sessions import Seat
from tests.support.sizes import for_any

COMMANDS = 80
KEYS = [*"hjklyubn.>,aawtdiIeCLmoTrsWzzvpZABC0123\\", *["Tab", "Enter", "Enter", "Escape"] * 3]
# These only change a text or a colour, or need a second pack.
NEVER_DRAWN = {"BACK", "BASE", "COLOR", "DESC", "DIE", "KILL", "LOSE", "REMOVE", "VERB", "WIN"}
SMALL_WORDS = [
    *(
        "KILLER",
        "FOREVER",
        "THEN FOREVER",
        "IF NOT",
        "IF PLAYER",
        "IF TARGET NOT",
        "NOT IN",
        "ATTR NONE",
        "LIKE",
    ),
    *("SUMMON . ANY", "BECOME ANY", "REVEAL [A-Z]", "IDENTIFY [A-Z]", "CHOOSE 1", "MOVES 4"),
    *("CHOOSE .*FROM", "NOT AS", "IF NOT WEARS", "IF NOT KNOWS"),
    *("STAIRS DOWN", "ADD .* GOLD", "ADD .* SCORE", "ADD .* MAXHP", "(DAMAGE|HEAL) grit"),
    *("CURSED 50% -1d3", "PLUS .* grit", "DOORS .*,", "ADD -1d4", "ADD -50%"),
]


def words_not_drawn(examples):
    texts = []
    for strategy, count in ((packs, examples), (crowded_packs, 8)):
        settings(max_examples=count)(given(strategy)(lambda text: texts.append(text)))()
    whole = re.sub(" +", " ", "".join(texts))
    entries = set(re.findall(r"^BEGIN (\w+)\n(.*?)^END$", whole, re.MULTILINE | re.DOTALL))
    drawn = {
        (kind, line.split()[0])
        for kind, body in entries
        for line in body.splitlines()
        if line.strip()
    }
    fields = {
        (kind.key.upper(), key) for kind in KINDS if kind.key != "test" for key in kind.fields
    }
    missed = [(kind, key) for kind, key in fields - drawn if key not in {*NEVER_DRAWN, "LIKE"}]
    patterns = [
        *(rf"(DO|:|SELF|NEARBY|KILLER) {verb}\b" for verb in STEPS),
        *(f"ON {event} " for event in EVENTS),
        *(rf"ON .* {word}\b.*:" for word in (*ConditionKind, *Comparison)),
        *(f"ABIL .*{word}" for word in Ability),
        *(f"LAYOUT .*{word}" for word in Layout),
        *(f"PLUS .*{word}" for word in PlusNumber),
        *SMALL_WORDS,
    ]
    return missed + [each for each in patterns if not re.search(each, whole)]


@pytest.mark.long
def test_every_word_of_the_language_is_drawn():
    """The draws depend on which tests ran before, so a rare word may need a larger sample."""
    assert (words_not_drawn(100) and words_not_drawn(600)) == []


@for_any(packs, few=1, many=20)
def test_no_legal_command_of_any_pack_is_refused_and_there_is_always_one(text):
    game, chance = game_of(text), random.Random(text)
    for _ in range(COMMANDS):
        if game.outcome:
            break
        legal = game.view.legal_commands()
        kind = chance.choice(sorted({*map(type, legal)}, key=str))
        command = chance.choice([each for each in legal if type(each) is kind])
        assert not of_kind(game.play(command), opal.Refused), command
    assert reloaded(game).view == game.view


@for_any(packs, few=1, many=10)
def test_any_keys_can_be_pressed_in_any_pack(text):
    seat, chance = Seat(game_of(text)), random.Random(text)
    for _ in range(COMMANDS):
        if seat.game.outcome:
            break
        seat.press(chance.choice(KEYS))
    assert state(reloaded(seat.game)) == state(seat.game)


@for_any(packs, few=3, many=50)
def test_the_bot_plays_any_pack_and_saving_midway_changes_nothing(text):
    """The bot plays one game on the screens, and its twin is saved and loaded along the way."""
    content = content_of(text)
    game, twin, bot = game_of(text, content), game_of(text, content), Bot()
    seat = Seat(game)
    for step in range(COMMANDS):
        by_bot = step % 4 and bot(game.view)
        command = by_bot or monkey_command(game.view, f"{len(text)} {step}")
        before = game.view
        events = twin.play(command)
        assert seat.play(command) or not by_bot, f"the bot's {command} gave {events}"
        assert game.view == twin.view
        if events and isinstance(events[0], opal.Refused):
            assert game.view == before
        if step % 30 == 15 or game.outcome:
            twin = reloaded(twin)
        if step % 30 == 15 and not (game.outcome or game.view.choices):  # C would take a choice.
            seat.press("i", "Enter", "Escape", "Escape", "C", "Escape")
            seat.press("L", "Enter", "Escape", "m", "Escape")
        if game.outcome:
            break
    assert snapshot.to_plain(twin.world) == snapshot.to_plain(game.world)


@for_any(packs, few=4, many=20)
def test_any_pack_is_explained_listed_and_converted(text):
    reading = reading_of(text)
    content = reading.require_content()
    for entry in content.entries():
        for words in describe_entry(content, entry):
            assert words[0] == words[0].upper() and words.endswith(".") and "  " not in words
    for chances in spawn_chances(content, None, None).values():
        assert all(0 <= p <= 1.0001 for _, by_floor in chances for p in by_floor.values())
    converted = format_document(reading.top_documents[0])
    assert content_of(converted) == content
    assert format_document(reading_of(converted).top_documents[0]) == converted


@for_any(packs, few=2, many=10)
def test_a_killed_game_of_any_pack_resumes_whole(text):
    game = game_of(text)
    seat, journal = journalled(game)
    seat.press(".")
    for step in range(40):
        seat.play(monkey_command(game.view, step))
        seat.session.frame(seat.size)
    journal.close(sound=False)
    if journal.path:  # A game that is over before its first turn leaves none.
        rebuilt = restore_game(records.read_all(journal.path.read_bytes()))
        assert (rebuilt.loss, state(rebuilt.game)) == ("", state(game))
