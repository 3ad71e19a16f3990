"""Writes the save and the journal that `stored` lacks for today's versions of the formats.

    python -m tests.promises.record

It prints the row that each needs in test_stored.py. A file that is there is never written again.
"""

import os
import shutil
import tempfile

import opal
from opal.storage.journal import migrations
from opal.storage.save import snapshot
from tests.promises.test_stored import STORED, facts
from tests.support.journals import journalled


def main():
    save = STORED / f"version-{snapshot.VERSION}.dungeon"
    killed = STORED / f"version-{migrations.latest_version()}.journal"
    with tempfile.TemporaryDirectory() as home:
        os.environ["OPAL_HOME"] = home
        seat, journal = journalled(opal.Game(opal.load_content(), "moss"))
        bot = opal.Bot()
        for _ in range(450):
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
