"""`opal tune`: the least change to a pack's NPCs that gives a win rate."""

import argparse
import contextlib
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from opal import api
from opal.cli import streams
from opal.cli.commands.balance import bot_games
from opal.cli.commands.balance.tune_patch import TunePatch, changed_dice
from opal.cli.launch import load_content
from opal.cli.options import Parser, pack_name
from opal.cli.reports.text import describe_interval, print_json, print_prose
from opal.content.model.pack import Content
from opal.content.pack_paths import bundled_packs
from opal.core.english import count_noun
from opal.core.errors import OpalError
from opal.sim.stats.record import GameRecord
from opal.sim.tuning.dice_scaling import MAX_FACTOR
from opal.sim.tuning.trials import TOLERANCE, rules_out, win_rate
from opal.sim.tuning.tuner import MIN_GAMES, Tuning, deadly_floor, tune


def _percent(word: str) -> float:
    with contextlib.suppress(ValueError):
        if 1 <= (percent := float(word.removesuffix("%"))) <= 99:
            return percent / 100
    raise argparse.ArgumentTypeError(f"{word} is not a percentage from 1 to 99, such as 35")


def main(arguments: list[str]) -> int:
    parser = Parser.of("tune", "cellar --win-rate 35 > tuned.diff")
    parser.add_argument("pack", type=pack_name, metavar="PACK", help="its name, folder or file")
    help = "for the bot to have"
    parser.add_argument("--win-rate", type=_percent, required=True, metavar="PERCENT", help=help)
    parser.add_argument("--write", action="store_true", help="apply the diff, and keep backups")
    bot_games.add_options(parser, range(MIN_GAMES, 10**6), 800, "in all, unless they miss the aim")
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.write and options.pack.casefold() in bundled_packs():
        raise OpalError(f"{options.pack} comes with opal, so --write won't change it; tune a copy")

    result = api.read_content(load_content.source_of(options))
    content = load_content.require_content(result, skip_bad=False, can_skip=False)
    content = load_content.in_chosen_mode(content, options)
    character = load_content.chosen_character(content, options)
    patch = TunePatch(result.top_documents, content)
    if not patch.npcs:
        raise OpalError(f"{options.pack} has no NPC of its own to tune; a base's are left alone")
    if options.write:
        patch.check_writable()
    seeds = bot_games.seeds(options)
    with bot_games.bot_player(options, options.games) as play:

        def play_more(variant: Content, count: int) -> list[GameRecord]:
            return [*play(variant, character, islice(seeds, count))]

        tuning = tune(content, patch.npcs, options.win_rate, options.games, play_more)
    patch.set_changes(tuning.changes if tuning.is_reached else [])
    with streams.ignore_broken_pipe():
        if options.json:
            print_json(_as_json(tuning, patch))
        else:
            patch.print_diff()
    notes = [] if options.json else [*_explanation(tuning)]
    try:
        if options.write:
            notes += patch.write()
        elif not options.json:
            notes += patch.advice()
    finally:
        with contextlib.redirect_stdout(sys.stderr):
            print_prose(*notes)
    return int(not tuning.is_reached)


def _results(games: Sequence[GameRecord]) -> dict[str, Any]:
    return {
        "games": len(games),
        "first_seed": games[0].seed,
        **bot_games.outcomes_as_json(games),
        "deaths_by_floor": dict(sorted(Counter(g.floor for g in games if g.killer).items())),
    }


def _as_json(tuning: Tuning, patch: TunePatch) -> dict[str, Any]:
    return {
        "aim": tuning.aim,
        "reached": tuning.is_reached,
        "games": tuning.games,
        "before": _results(tuning.before),
        "after": _results(tuning.after),
        "changes": [
            {"npc": old.name, "field": key, "old": str(before), "new": str(after)}
            for old, new in tuning.changes
            for key, before, after in changed_dice(old, new)
        ],
        "diff": patch.diff().decode(errors="surrogateescape"),
    }


def _summary(games: Sequence[GameRecord]) -> str:
    results = _results(games)
    deaths = ", ".join(f"{n} on {floor}" for floor, n in results["deaths_by_floor"].items())
    return (
        f"{results['win_rate']:.1%} of {count_noun(len(games), 'game')} won "
        f"({describe_interval(*results['win_interval'])}). Deaths by floor: {deaths or 'none'}."
    )


def _explanation(tuning: Tuning) -> Iterator[str]:
    after = tuning.after
    yield f"As it is: {_summary(tuning.before)}"
    if tuning.changes:
        retry = f", at try {tuning.misses + 1}" if tuning.misses else ""
        npcs = count_noun(len(tuning.changes), "NPC")
        yield f"With {npcs} changed, on fresh seeds from {after[0].seed}{retry}: {_summary(after)}"
    if stalled := [game.seed for game in after if game.stalled]:
        games = count_noun(len(stalled), "game")
        yield f"{games} stalled, such as {stalled[0]}: opal sim shows why."
    if not tuning.is_reached:
        yield _why_missed(tuning)
    elif not tuning.changes:
        yield f"That is near enough to {tuning.aim:.0%}, so nothing needs to change."
    elif floor := deadly_floor(after):
        yield (
            f"Floor {floor} still has more than its share of the deaths. Its danger may be in its "
            "tiles or effects, in NPCs that other floors have too, or in wounds from earlier ones."
        )


def _why_missed(tuning: Tuning) -> str:
    """Says that the aim was missed, and no more about why than the games have shown."""
    aim = f"{tuning.aim:.0%}"
    if tuning.is_beyond_limit:
        is_too_easy = win_rate(tuning.tried[0]) > tuning.aim
        direction, change = ("stronger", "multiplied") if is_too_easy else ("weaker", "divided")
        return (
            f"{aim} can't be reached by making this pack's NPCs {direction}: the last try had "
            f"every HP and DAM {change} by {MAX_FACTOR}, or as near as its dice allow, and that "
            "is the limit. opal sim shows what else decides its games."
        )
    below = [games for games in tuning.tried if win_rate(games) <= tuning.aim]
    above = [games for games in tuning.tried if win_rate(games) > tuning.aim]
    nearest = " and ".join(
        f"{win_rate(games):.1%} of {count_noun(len(games), 'game')}"
        for games in below[:1] + above[:1]
    )
    if below and above and rules_out(tuning.tried[0], tuning.aim) and not tuning.is_out_of_games:
        advice = "Larger numbers, or dice in place of fixed ones, would give it finer steps."
    else:
        advice = "More --games may do it."
    return (
        f"No numbers were confirmed to give {aim}, to within {100 * TOLERANCE:.0f} points, in "
        f"{count_noun(tuning.games, 'game')}. The nearest won {nearest}. {advice}"
    )
