"""`opal games`: unfinished games and the best scores, or the story of one game."""

from itertools import chain
from typing import Any

from opal.cli.messages import print_error
from opal.cli.options import Parser
from opal.cli.reports.tables import print_table
from opal.cli.reports.text import PAGE_COLUMNS, print_json, print_lines
from opal.core.text import printable
from opal.storage import scores
from opal.storage.journal import history
from opal.storage.scores import Listing
from opal.ui.keymap import Keymap
from opal.ui.modes.game_over import gather_story
from opal.ui.text.pages import ending, game_list, story

_COLUMNS = (">id", "played", ">depth", ">turn", ">score", "seed")


def main(arguments: list[str]) -> int:
    parser = Parser.of("games", "3")
    parser.add_game_id("tell the story of this game")
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.id and options.json:
        parser.error("a story is text, so ID can't go with --json")
    if options.id:
        _print_story(options.id)
        return 0

    games = [*scores.listings(lambda error: print_error(str(error)))]
    unfinished = [game for game in games if not game.summary.ended]
    best, unranked = scores.best(games), scores.unranked(games)
    if options.json:
        ranked = sorted(chain(*best.values()), key=lambda game: -game.summary.score)
        lists = {"unfinished": unfinished, "best": ranked, "unranked": unranked}
        print_json({key: [*map(_as_json, each)] for key, each in lists.items()})
        return 0
    if not games:
        print("No games yet. Run opal to start one.")
    _print_games("Unfinished games (opal --continue ID resumes one)", unfinished)
    for name, table in best.items():
        print(f"Best scores in {printable(name)} (opal replay ID shows one)")
        print_table([*_COLUMNS, "note"], map(_row, table))
        print()
    _print_games("Debug and practice games, which are not ranked", unranked)
    return 0


def _print_story(game_id: int) -> None:
    game, past = history.last_state(game_id)
    headline, *rest = ending.exit_summary(game.view, game.outcome)
    print(printable(f"Game {game_id} of {game.view.content.game.name}, seed: {game.seed}"))
    print(*map(printable, [headline if game.outcome else "It is unfinished.", *rest, ""]), sep="\n")
    print_lines(story.story_page(gather_story(game, past, Keymap()), PAGE_COLUMNS)[:-1])


def _print_games(heading: str, games: list[Listing]) -> None:
    if games:
        print(heading)
        print_table([*_COLUMNS, "game", "note"], (_row(game, game.table) for game in games))
        print()


def _as_json(game: Listing) -> dict[str, Any]:
    summary = game.summary
    return {
        "id": game.id,
        "game": summary.game,
        "mode": summary.mode or None,
        "player": summary.player or None,
        "edition": summary.edition or None,
        "standing": summary.run_kind,
        "played": game.played.isoformat(timespec="seconds"),
        "floor": summary.depth,
        "turn": summary.turn,
        "score": summary.score,
        "seed": summary.seed,
        "state": game.state,
        "npc": summary.foe or None,
    }


def _row(game: Listing, *more: str) -> list[object]:
    summary, played = game.summary, f"{game.played:%Y-%m-%d %H:%M}"
    facts = summary.depth, summary.turn, summary.score, summary.seed
    return [game.id, played, *facts, *more, game_list.fate(game)]
