"""Stored files open in every later release, and the layout changes only with the version.

`stored` has a save, and the journal of a killed game, as each version was released. A new version
adds its own two, and none is ever written again.
"""

import zlib
from pathlib import Path

import msgpack
import pytest

import opal
from opal.content.model.steps import Step
from opal.core.geometry import grid
from opal.engine.actions import Do, Swap, Teleport, ToggleFog
from opal.storage.codec import Codec
from opal.storage.journal import migrations, records
from opal.storage.save import snapshot
from opal.wumpus.grid_tally import read_tally
from tests.support.journals import install, journalled, resumed

STORED = Path(__file__).with_name("stored")
FIRST_JOURNAL = Path(__file__).parents[1] / "data" / "version-1.journal"
# By version: the seed, turn, floor, HP, score and known cells.
SAVES = {3: ("0", 2298, 7, 186, 1642, 191), 4: ("0", 437, 3, 158, 638, 564)}
JOURNALS = {3: ("sleet", 440, 2, 61, 100, 258), 4: ("0", 437, 3, 158, 638, 564)}
DIG = {"verb": "DIG", "amount": [], "name": "", "names": [], "pool": ""}
DIG |= {"on_self": False, "nearby": False, "on_killer": False}
COMMANDS = [
    (opal.Move(opal.Direction.EAST), ["Move", {"direction": "EAST"}]),
    (opal.Close(opal.Direction.NORTH), ["Close", {"direction": "NORTH"}]),
    (opal.Rest(), ["Rest", {}]),
    (opal.Descend(), ["Descend", {}]),
    (opal.Ascend(), ["Ascend", {}]),
    (opal.Use(1, 99), ["Use", {"index": 1, "target": 99}]),
    (opal.Fire(99), ["Fire", {"target": 99}]),
    (opal.Throw(1, 99), ["Throw", {"index": 1, "target": 99}]),
    (opal.Wear(1, opal.Slot.LEFT_RING), ["Wear", {"index": 1, "slot": "LEFT_RING"}]),
    (opal.TakeOff(opal.Slot.WEAPON), ["TakeOff", {"slot": "WEAPON"}]),
    (opal.Drop(1), ["Drop", {"index": 1}]),
    (opal.Destroy(1), ["Destroy", {"index": 1}]),
    (opal.PickUp(1), ["PickUp", {"position": 1}]),
    (opal.UseSkill("search", 99), ["UseSkill", {"name": "search", "target": 99}]),
    (opal.Choose(1), ["Choose", {"index": 1}]),
    (Swap(1, 2), ["Swap", {"position": 1, "index": 2}]),
    (ToggleFog(), ["ToggleFog", {}]),
    (Teleport(99), ["Teleport", {"target": 99}]),
    (Do(Step("DIG"), 99), ["Do", {"step": DIG, "target": 99, "own_side": False}]),
]


def facts(game):
    view = game.view
    return game.seed, view.turn, view.depth, view.hp, view.score, grid.size(view.known)


def stored_journal(version):
    return (STORED / f"version-{version}.journal").read_bytes()


@pytest.mark.parametrize("version", SAVES)
def test_a_save_opens_whole_and_plays_on(version):
    game = opal.load(STORED / f"version-{version}.dungeon")
    assert facts(game) == SAVES[version]
    game.play(opal.Rest())
    assert game.view.turn == SAVES[version][1] + 1


def test_the_latest_save_is_written_again_byte_for_byte():
    old = STORED / f"version-{snapshot.VERSION}.dungeon"
    opal.save(opal.load(old), "again")
    assert Path("again").read_bytes() == old.read_bytes()


@pytest.mark.parametrize("version", JOURNALS)
def test_a_journal_resumes_whole_and_replays(run, home, version):
    install(home, stored_journal(version))
    opened = resumed()
    assert opened.whole and facts(opened.game) == JOURNALS[version]
    assert run("replay", "--cast", "cast") == (0, "Wrote cast\n", "")


def fields_in(value, path):
    """Yields the path to every field of some maps within maps."""
    for key, part in value.items():
        yield (*path, key)
        if isinstance(part, dict) and key not in ("game", "floor", "source"):  # A save has those.
            yield from fields_in(part, (*path, key))


def layout_of(journal):
    """Returns how each kind of record is framed, and the fields that it has."""
    layout, stream = set(), None
    for record in records.read_all(journal).records:
        kind, payload, _, *version = msgpack.unpackb(journal[record.start : record.end])
        layout.add((kind, type(payload), *version))
        stream = (stream or zlib.decompressobj()) if kind == migrations.LOG else None
        layout.update(fields_in(records.decode(record, stream), (kind,)))
    return layout


def test_a_journal_is_written_in_the_layout_of_the_latest():
    seat, journal = journalled()
    seat.press("..")
    journal.close()
    assert layout_of(journal.path.read_bytes()) == layout_of(
        stored_journal(migrations.latest_version())
    )


@pytest.mark.parametrize(("command", "plain"), COMMANDS, ids=[plain[0] for _, plain in COMMANDS])
def test_a_command_is_stored_by_its_names(command, plain):
    assert Codec().encode(opal.Command, command) == plain


def test_every_command_and_stored_file_is_in_the_tables():
    assert {type(command) for command, _ in COMMANDS} == {*opal.Command.__subclasses__()}
    names = [f"version-{n}.dungeon" for n in SAVES] + [f"version-{n}.journal" for n in JOURNALS]
    assert {path.name for path in STORED.iterdir()} == {*names}


def test_the_first_journal_resumes_and_replays(run, home):
    install(home, FIRST_JOURNAL.read_bytes())
    assert run("replay", "--cast", "cast")[0] == 0 and "Welcome to opal" in Path("cast").read_text()
    opened = resumed()
    view = opened.game.view
    assert (opened.whole, opened.game.seed, view.turn, view.kills) == (True, "moss", 61, 1)


def test_a_tally_opens(home):
    home.mkdir()
    (home / "wumpus-tally.json").write_text('{"You": 3, "Wumpus": 2, "Pits": 1}\n')
    assert read_tally() == {"You": 3, "Wumpus": 2, "Pits": 1}
