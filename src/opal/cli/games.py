"""`opal games`: unfinished games, and the best scores."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from opal.cli.messages import complain
from opal.cli.options import Parser
from opal.cli.output import print_table
from opal.storage import journal_folder, recovery
from opal.storage.files import SaveError

_BEST = 10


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
    best = sorted(ended, key=lambda game: -game["score"])[:_BEST]
    if options.json:
        print(json.dumps({"unfinished": unfinished, "best": best}, indent=2))
        return 0
    if not games:
        print("No games yet. Run opal to start one.")
    for title, listed in (
        ("Unfinished games (opal --continue ID resumes one)", unfinished),
        ("Best scores (opal replay ID shows one)", best),
    ):
        if listed:
            print(title)
            print_table(
                [">id", "played", ">floor", ">turn", ">score", "seed", "note"], map(_row, listed)
            )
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
        "played": played.isoformat(timespec="seconds"),
        "floor": summary.depth,
        "turn": summary.turn,
        "score": summary.score,
        "seed": summary.seed,
        "state": state,
        "npc": summary.foe or None,
    }


def _row(game: dict[str, Any]) -> list[object]:
    notes = {
        "running": "in use",
        "won": f"killed {game['npc']}",
        "died": f"killed by {game['npc']}",
    }
    played = f"{datetime.fromisoformat(game['played']):%Y-%m-%d %H:%M}"
    facts = [game[column] for column in ("floor", "turn", "score", "seed")]
    return [game["id"], played, *facts, notes.get(game["state"], "")]
