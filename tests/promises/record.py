"""Writes the save and the journal that `stored` lacks for today's versions of the formats.

    python -m tests.promises.record

It prints the row that each needs in test_stored.py. A file that is there is never written again.
"""

import os
import shutil
import tempfile
from itertools import count

import opal
from opal.storage.journal import migrations
from opal.storage.save import snapshot
from tests.promises.test_stored import STORED, facts
from tests.support.journals import journalled

COMMANDS = 450  # Enough for a second checkpoint.


def lasting_game():
    """Returns the first game that the bot is still playing, with no choice open, at the end."""
    content = opal.load_content()
    seeds = map(str, count())
    while True:
        seed = next(seeds)
        game, bot = opal.Game(content, seed), opal.Bot()
        for _ in range(COMMANDS):
            game.play(bot(game.view) or opal.Rest())
        if not (game.outcome or game.view.choices):
            return opal.Game(content, seed)


def main():
    save = STORED / f"version-{snapshot.VERSION}.dungeon"
    killed = STORED / f"version-{migrations.latest_version()}.journal"
    with tempfile.TemporaryDirectory() as home:
        os.environ["OPAL_HOME"] = home
        seat, journal = journalled(lasting_game())
        bot = opal.Bot()
        for _ in range(COMMANDS):
            seat.session.play(bot(seat.game.view))
            seat.press("Escape")
        if not save.exists():
            opal.save(seat.game, save)
            print(f"SAVES: {snapshot.VERSION}: {facts(seat.game)}")
        if not killed.exists():
            shutil.copy(journal.path, killed)  # Before it is closed, as a killed game leaves it.
            print(f"JOURNALS: {migrations.latest_version()}: {facts(seat.game)}")
        journal.close()


if __name__ == "__main__":
    main()
