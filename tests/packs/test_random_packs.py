"""Whatever a pack says, it can be played, shown, explained and saved."""

import opal
from opal.content.write.formatter import format_document
from opal.sim.bot.bot import Bot
from opal.sim.stats.spawn_chances import spawn_chances
from opal.storage.journal import records
from opal.storage.journal.restore import restore_game
from opal.storage.save import snapshot
from opal.ui.text.describe.entries import describe_entry
from tests.support.journals import journalled, reloaded, state
from tests.support.monkey import monkey_command
from tests.support.packs import game_of, packs
from tests.support.scenes import content_of, reading_of
from tests.support.sessions import Seat
from tests.support.sizes import for_any

COMMANDS = 80


@for_any(packs, few=3, many=60)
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
        assert seat.session.play(command) or not by_bot, f"the bot's {command} gave {events}"
        assert game.view == twin.view
        if events and isinstance(events[0], opal.Refused):
            assert game.view == before
        if step % 30 == 15 or game.outcome:
            twin = reloaded(twin)
            seat.press(*[] if game.outcome else ["i", "Enter", "Escape", "Escape", "C", "Escape"])
            seat.press(*[] if game.outcome else ["L", "Enter", "Escape", "m", "Escape"])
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
        seat.session.play(monkey_command(game.view, step))
        seat.session.frame(seat.size)
    journal.close(sound=False)
    if journal.path:  # A game that is over before its first turn leaves none.
        rebuilt = restore_game(records.read_all(journal.path.read_bytes()))
        assert (rebuilt.loss, state(rebuilt.game)) == ("", state(game))
