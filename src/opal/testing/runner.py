"""Runs a test on several seeds, and gathers all that an author needs to see why it fails."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.pack_tests import PackTest
from opal.content.parse.entries import Entry
from opal.content.parse.fields import SCRIPT
from opal.engine.game import Game
from opal.engine.model.trace import Trace, TraceLine
from opal.engine.rules.perception.vision import update_memory
from opal.testing.script import Mishap, Playthrough
from opal.ui.draw.map import map_rows

SEEDS = tuple(str(number) for number in range(1, 21))


class Failure(NamedTuple):
    """The way in which a test has failed."""

    line: int  # In its file.
    text: str  # Of that line.
    seed: str
    found: str
    picture: list[str]  # Of the whole floor at that moment.
    trace: list[TraceLine]  # Of the last command.


class Verdict(NamedTuple):
    """The result of one test."""

    test: Entry
    failure: Failure | None


def run_test(content: Content, test: Entry, seeds: Sequence[str] = SEEDS) -> Verdict:
    """Plays a test on each seed, up to the first that fails it."""
    never_met: list[Mishap] = []  # The first seed's misses that no other has made good.
    for seed in seeds:
        play = Playthrough(content, template_of(test), seed)
        play.run()
        if play.failure:
            return Verdict(test, _failure(content, test, seed, play.failure))
        missed = {miss.position for miss in play.misses}
        never_met = (
            play.misses if seed == seeds[0] else [m for m in never_met if m.position in missed]
        )
    if never_met:
        index, found = never_met[0]
        mishap = Mishap(index, f"it holds on none of the {len(seeds)} seeds; on this one, {found}")
        return Verdict(test, _failure(content, test, seeds[0], mishap))
    return Verdict(test, None)


def template_of(test: Entry) -> PackTest:
    """Returns the template of a test that has no error."""
    assert isinstance(test.template, PackTest), "the caller has checked"
    return test.template


def whole_trace(content: Content, test: Entry, seed: str) -> list[TraceLine]:
    """Returns the trace of a test on one seed, as far as that goes."""
    trace = Trace()
    Playthrough(content, template_of(test), seed, trace).run()
    return [*trace.lines]


def _failure(content: Content, test: Entry, seed: str, mishap: Mishap) -> Failure:
    """Plays a failing seed again with the trace on, up to the line at fault."""
    trace = Trace()
    play = Playthrough(content, template_of(test), seed, trace)
    for command in play.commands(until=mishap.position + 1):
        trace.lines.clear()
        play.hear(play.game.play(command))
    script = [
        (key, span) for key, _, span in test.lines if test.kind.fields[key].attribute == SCRIPT
    ]
    key, span = script[mishap.position]
    text = f"{key} {span.text}"
    return Failure(span.line, text, seed, mishap.found, _picture(play.game), [*trace.lines])


def _picture(game: Game) -> list[str]:
    """Draws the whole floor with nothing hidden, and no margins."""
    world = game.fork().world
    world.fog = False
    update_memory(world)
    rows = ("".join(char for char, _ in row).rstrip() for row in map_rows(Game.of(world).view))
    return textwrap.dedent("\n".join(rows)).strip("\n").split("\n")
