"""`opal games`: unfinished games, and the best scores."""

import json
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from opal.cli.messages import complain
from opal.cli.options import Parser
from opal.cli.output import print_table
from opal.core.text import printable
from opal.storage import journal_folder, recovery
from opal.storage.files import SaveError

_BEST = 10  # Of each game.
_COLUMNS = (">id", "played", ">floor", ">turn", ">score", "seed")


def main(arguments: list[str]) -> int:
    parser = Parser.of("games", "")
    parser.add_json()
    options = parser.parse_args(arguments)

    games = []
    for path in journal_folder.journals():
        try:
            games.append(_facts(path))
        except SaveError as error:
            complain(str(error))
    unfinished = [game for game in games if game["state"] in ("unfinished", "running")]
    ended = [game for game in games if game["state"] in ("won", "died")]
    by_game: dict[str, list[dict[str, Any]]] = {}
    for game in sorted(ended, key=lambda game: -game["score"]):
        by_game.setdefault(game["game"], []).append(game)
    best = {name: by_game[name][:_BEST] for name in sorted(by_game)}
    if options.json:
        scores = sorted(chain(*best.values()), key=lambda game: -game["score"])
        print(json.dumps({"unfinished": unfinished, "best": scores}, indent=2))
        return 0
    if not games:
        print("No games yet. Run opal to start one.")
    if unfinished:
        print("Unfinished games (opal --continue ID resumes one)")
        print_table([*_COLUMNS, "game", "note"], (_row(game, game["game"]) for game in unfinished))
        print()
    for name, scores in best.items():
        print(f"Best scores in {printable(name)} (opal replay ID shows one)")
        print_table([*_COLUMNS, "note"], map(_row, scores))
        print()
    return 0


def _facts(path: Path) -> dict[str, Any]:
    summary = recovery.summary_of(path)
    if summary.won is None:
        state = "running" if journal_folder.in_use(path) else "unfinished"
    else:
        state = "won" if summary.won else "died"
    played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return {
        "id": int(path.stem),
        "game": summary.game,
        "played": played.isoformat(timespec="seconds"),
        "floor": summary.depth,
        "turn": summary.turn,
        "score": summary.score,
        "seed": summary.seed,
        "state": state,
        "npc": summary.foe or None,
    }


def _row(game: dict[str, Any], *more: str) -> list[object]:
    notes = {
        "running": "in use",
        "won": f"killed {game['npc']}" if game["npc"] else "won",
        "died": f"killed by {game['npc']}",
    }
    played = f"{datetime.fromisoformat(game['played']):%Y-%m-%d %H:%M}"
    facts = [game[column] for column in ("floor", "turn", "score", "seed")]
    return [game["id"], played, *facts, *more, notes.get(game["state"], "")]
