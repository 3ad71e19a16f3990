"""How often `opal inquest` finds a way out of the reckless bot's deaths, and how long it takes.

The bot plays the mine from seed 0 on, as each trade in turn, through the screens and into a
journal. The time is that of the whole command.
"""

import json
import subprocess
import sys
import time
from statistics import mean, median

import opal
from benchmarks.measuring import OPAL, report
from opal.storage.journal.writer import Journal
from opal.terminal.layout import FULL_SIZE
from opal.ui import app
from opal.ui.session import SessionSettings

DEATHS = 100


def journal_of(content: opal.Content, seed: int) -> str | None:
    """Returns the id of a game, if it ends in a death."""
    players = content.setting.players
    game, bot = (
        opal.Game(content, seed, character=players[seed % len(players)].name),
        opal.Bot("reckless"),
    )
    journal = Journal(game)
    session = app.begin(game, SessionSettings(journal=journal))
    while not game.outcome and (command := bot(game.view)):
        session.log.on_screen.clear()
        session.play(command)
        session.frame(FULL_SIZE)
    journal.close()
    return journal.path.stem if game.outcome and not game.outcome.won else None


def main(deaths: int = DEATHS) -> None:
    content, verdicts, times = opal.load_content(), [], []
    ids = filter(None, (journal_of(content, seed) for seed in range(sys.maxsize)))
    for _, id in zip(range(deaths), ids, strict=False):
        start = time.perf_counter()
        verdicts.append(json.loads(subprocess.check_output([*OPAL, "inquest", id, "--json"])))
        times.append(time.perf_counter() - start)
        print(f"  {times[-1]:.1f} s: {verdicts[-1]['advice']}", file=sys.stderr)
    found = [each["chance"] for each in verdicts if each["turn"] is not None]
    measured = f"{len(found)} of {deaths}, with a chance of {mean(found):.2f} on average"
    report("deaths with a way out", measured, "most", 2 * len(found) > deaths)
    report("called hopeless", str(sum("hopeless" in each["advice"] for each in verdicts)))
    measured = f"median {median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"
    report("the whole command", measured, "under 10", max(times) < 10)
