"""`opal inquest`: the last turn at which a dead player could have lived, and how."""

import json

from opal.cli.launch.full_screen import load_config
from opal.cli.launch.run_game import practise
from opal.cli.options import Parser
from opal.cli.reports.tables import PAGE_COLUMNS, print_lines, progress
from opal.core.errors import OpalError
from opal.sim.inquest import Inquest
from opal.storage import scores
from opal.storage.journal import history
from opal.terminal.console import check_terminal
from opal.terminal.signals import interruptible
from opal.ui.text.pages import verdict


def main(arguments: list[str]) -> int:
    parser = Parser.of("inquest", "3 --take-over")
    parser.add_game("from opal games (default: the latest death)")
    parser.add_argument("--take-over", action="store_true", help="then play on there, as practice")
    parser.add_ascii()
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.take_over and options.json:
        parser.error("--take-over starts a game, so it can't go with --json")
    if options.take_over:
        check_terminal()

    id = options.id or _latest_death()
    game, moments = history.read(id)
    if game.outcome is None or game.outcome.won:
        state = "was won" if game.outcome else "is unfinished"
        raise OpalError(f"game {id} {state}, and an inquest needs a death. opal games lists them.")
    inquest, shown = Inquest(moments), 0
    with interruptible(), progress("Playing the last turns again", 100) as advance:
        for _ in inquest.work():
            while shown < int(100 * inquest.share_spent):
                advance()
                shown += 1

    way = inquest.way_out
    if options.json:
        found = {
            "id": id,
            "turn": way and way.turn,
            "advice": verdict.finding(inquest),
            "chance": way.chance if way else max((each.chance for each in inquest.odds), default=0),
            "turns": [{"turn": o.turn, "lived": o.lived, "trials": o.trials} for o in inquest.odds],
        }
        print(json.dumps(found, indent=2))
        return 0
    print_lines(verdict.page(inquest, PAGE_COLUMNS))
    if way and options.take_over:
        return practise(way.moment.before, load_config(options), [verdict.finding(inquest)])
    if way:
        print(f"\nTo play on from there, as practice: opal inquest {id} --take-over")
    return 0


def _latest_death() -> int:
    for game in scores.listings():
        if game.state == "died":
            return game.id
    raise OpalError("no game has ended in a death yet.")
