"""`opal inquest`: the last turn at which a dead player could have lived, and how."""

from opal.cli.launch.full_screen import load_config
from opal.cli.launch.run_game import practise
from opal.cli.options import Parser
from opal.cli.reports.tables import progress
from opal.cli.reports.text import PAGE_COLUMNS, print_json, print_lines
from opal.core.errors import OpalError
from opal.sim.inquest import Inquest
from opal.storage import scores
from opal.storage.journal import history
from opal.terminal.console import check_terminal
from opal.terminal.signals import interruptible
from opal.ui.text.pages import verdict


def main(arguments: list[str]) -> int:
    parser = Parser.of("inquest", "3 --take-over")
    parser.add_game_id("from opal games (default: the latest death)")
    parser.add_argument("--take-over", action="store_true", help="then play on there, as practice")
    parser.add_ascii()
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.take_over and options.json:
        parser.error("--take-over starts a game, so it can't go with --json")
    if options.take_over:
        check_terminal()

    game_id = options.id or _latest_death()
    game, past = history.last_state(game_id)
    if game.outcome is None or game.outcome.won:
        state = "was won" if game.outcome else "is unfinished"
        advice = "opal games lists them."
        raise OpalError(f"game {game_id} {state}, and an inquest needs a death. {advice}")
    inquest, percent_shown = Inquest(past), 0
    with interruptible(), progress("Playing the last turns again", 100) as advance:
        for _ in inquest.work():
            while percent_shown < int(100 * inquest.share_spent):
                advance()
                percent_shown += 1

    escape = inquest.way_out
    if options.json:
        print_json(_as_json(game_id, inquest))
        return 0
    print_lines(verdict.page(inquest, PAGE_COLUMNS))
    if escape and options.take_over:
        return practise(escape.moment.before, load_config(options), [verdict.finding(inquest)])
    if escape:
        print(f"\nTo play on from there, as practice: opal inquest {game_id} --take-over")
    return 0


def _as_json(game_id: int, inquest: Inquest) -> dict[str, object]:
    escape, odds = inquest.way_out, inquest.odds
    return {
        "id": game_id,
        "turn": escape and escape.turn,
        "advice": verdict.finding(inquest),
        "chance": escape.chance if escape else max((each.chance for each in odds), default=0),
        "turns": [{"turn": each.turn, "lived": each.lived, "trials": each.trials} for each in odds],
    }


def _latest_death() -> int:
    for game in scores.listings():
        if game.state == "died":
            return game.id
    raise OpalError("no game has ended in a death yet.")
