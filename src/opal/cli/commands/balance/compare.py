"""`opal compare`: two packs, played on the same seeds."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import islice
from typing import Any

from opal.cli.commands.balance import bot_games
from opal.cli.launch import load_content
from opal.cli.options import Parser, pack_name
from opal.cli.reports.tables import print_table
from opal.cli.reports.text import print_json, print_prose
from opal.content.model.pack import Content
from opal.core.english import count_noun
from opal.sim.stats.comparison import (
    DETAILS_RISK,
    Comparison,
    Detail,
    Look,
    Topic,
    compare_until_clear,
    plan_looks,
)
from opal.sim.stats.record import GameRecord

_MAX_DETAILS = 15
_TOPICS = {
    Topic.DEEPEST: "deepest floor reached",
    Topic.STALLS: "games stalled",
    Topic.FLOOR: "games lost on floor {}",
    Topic.KILLER: "games lost to {}",
    Topic.DAMAGE: "HP a game lost to {}",
}


def main(arguments: list[str]) -> int:
    parser = Parser.of("compare", "cellar_before cellar --games 400")
    parser.add_argument("a", type=pack_name, metavar="A", help="a pack's name, file, folder or zip")
    parser.add_argument("b", type=pack_name, metavar="B", help="another, such as an edited copy")
    bot_games.add_options(parser, range(1, 10**6), 200, "of each pack, at most")
    parser.add_argument("--against", metavar="MODE", help="B's mode, if that is not --mode's")
    parser.add_argument("--play-all", action="store_true", help="don't stop at a clear answer")
    parser.add_skip_bad()
    parser.add_json()
    options = parser.parse_args(arguments)

    mode_of_b = options.mode if options.against is None else options.against
    sides = [
        _load_side(options, options.a, options.mode),
        _load_side(options, options.b, mode_of_b),
    ]
    modes = [content.mode.name for content, _ in sides]
    seeds = bot_games.seeds(options)
    looks = [Look(options.games)] if options.play_all else plan_looks(options.games)
    with bot_games.bot_player(options, 2 * options.games) as play:

        def play_more(count: int) -> list[list[GameRecord]]:
            fresh = [*islice(seeds, count)]
            return [[*play(*side, fresh)] for side in sides]

        comparison = compare_until_clear(play_more, looks)
    if options.json:
        print_json(_as_json(comparison, options, modes))
    else:
        _print_report(comparison, options, modes)
    return 0


def _load_side(options: Namespace, pack: str, mode: str | None) -> tuple[Content, str | None]:
    """Returns a pack's content in a mode, and the name of its player that --as means."""
    options = Namespace(**vars(options) | {"pack": pack, "mode": mode})
    content = load_content.content_with_warnings(options)
    return content, load_content.chosen_character(content, options)


def _pack_results(pack: str, mode: str, games: Sequence[GameRecord]) -> dict[str, Any]:
    wins = sum(game.won for game in games)
    return {"pack": pack, "mode": mode or None, "wins": wins, **bot_games.outcomes_as_json(games)}


def _as_json(comparison: Comparison, options: Namespace, modes: Sequence[str]) -> dict[str, Any]:
    return {
        "games": comparison.games,
        "win_rate_change": comparison.change,
        "interval": comparison.interval,
        "changed": comparison.is_changed,
        "games_needed": comparison.games_needed,
        "identical_games": comparison.identical,
        "a": _pack_results(options.a, modes[0], comparison.before),
        "b": _pack_results(options.b, modes[1], comparison.after),
        "details": [detail._asdict() for detail in comparison.details()],
    }


def _print_report(comparison: Comparison, options: Namespace, modes: Sequence[str]) -> None:
    packs = [options.a, options.b]
    if options.mode or options.against:
        packs = [
            f"{pack} ({mode})" if mode else pack for pack, mode in zip(packs, modes, strict=True)
        ]
    sides = map(_pack_results, packs, modes, (comparison.before, comparison.after))
    rows = (
        [letter, side["pack"], comparison.games, f"{side['win_rate']:.1%}", side["stalled"]]
        for letter, side in zip("AB", sides, strict=True)
    )
    print_table(["", "pack", ">games", ">won", ">stalled"], rows)
    print()
    print_prose(_verdict(comparison))
    if comparison.games < options.games:
        early = f"That was clear after {comparison.games:,} games of {options.games:,}."
        print_prose(f"{early} --play-all would measure it more closely.")
    if details := comparison.details():
        print()
        print_table(["what changed", ">A", ">B", ">change"], map(_row, details[:_MAX_DETAILS]))
        hidden = len(details) - _MAX_DETAILS
        rest = f" --json has {hidden} more." if hidden > 0 else ""
        print(f"\nThese intervals hold all together, at {1 - DETAILS_RISK:.0%}.{rest}")


def _verdict(comparison: Comparison) -> str:
    if comparison.identical == comparison.games:
        return "No change: every seed gave the very same game in both."
    change, low, high = (100 * each for each in (comparison.change, *comparison.interval))
    interval = f"95% interval {low:+.1f} to {high:+.1f}"
    if comparison.is_changed:
        direction = "easier" if change > 0 else "harder"
        return f"B is {direction}: the win rate changed by {change:+.1f} points ({interval})."
    seen = f"{change:+.1f} points ({interval})"
    if comparison.games_needed is None:
        return f"No change that matters: the win rate differs by {seen}."
    return (
        f"Can't tell whether the win rate changed: it differs by {seen}. A true change of "
        f"{100 * comparison.sought:.1f} points would take about "
        f"{count_noun(round(comparison.games_needed + 5, -1), 'game')} to show."
    )


def _row(detail: Detail) -> list[str]:
    spec, (low, high) = ".0%" if detail.topic.is_rate else ".1f", detail.interval
    change = f"{low:+{spec}} to {high:+{spec}}"
    topic = _TOPICS[detail.topic].format(detail.subject)
    return [topic, f"{detail.before:{spec}}", f"{detail.after:{spec}}", change]
