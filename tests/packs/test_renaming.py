"""The engine, the screens and the bot name no entry: change every name, and games are the same."""

import re
from pathlib import Path

import pytest

import opal
from opal.content import pack_paths
from opal.sim.bot.bot import Bot
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate
from tests.release.golden import HERE
from tests.support.readings import ORCHARD
from tests.support.scenes import STOCK_EFFECTS
from tests.support.sizes import sampled

NAME = re.compile(r"^NAME (.+)$", re.MULTILINE)
ELEMENT = re.compile(r"(?:DAMAGE \S+|RESIST) ([a-z]+)(?= -?\d+%|$)", re.MULTILINE)
NAMING_LINE = re.compile(
    r"^(NAME|LIKE|EFFECT|DO|ON|FOR|WEAR|CARRY|RESIST|GRANT|THEN|GROUP|REGION"
    r"|NEEDS|WHERE|SCATTER|DOT|VEIN|DOORS|ONLY) (.+)$",
    re.M,
)


def renamed_copy(target, extras):
    """Copies the bundled packs and some more files, and returns what each name has become."""
    data = pack_paths.data_folder()
    files = {
        path.relative_to(data): path for path in data.rglob("*_desc") if "test" not in path.name
    }
    files |= {Path("extra", path.name): path for path in extras}
    texts = {place: path.read_text() for place, path in files.items()}
    whole = "\n".join(texts.values())
    old = {*NAME.findall(whole), *ELEMENT.findall(whole)} - {*STOCK_EFFECTS}
    # The new names sort the other way, so that no order by name goes unnoticed.
    new = {name: f"q{number:03}" for number, name in enumerate(sorted(old, reverse=True))}
    longest_first = "|".join(map(re.escape, sorted(old, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({longest_first})(?!\w)")
    for place, text in texts.items():
        (target / place).parent.mkdir(parents=True, exist_ok=True)
        text = NAMING_LINE.sub(lambda m: f"{m[1]} {pattern.sub(lambda n: new[n[0]], m[2])}", text)
        (target / place).write_text(text)
    return new


def story(content, seed, names, commands):
    """Lists all that the bot does and sees in a game, with `names` applied to each name."""
    game, bot, told = opal.Game(content, seed, objects=20), Bot(), []
    while not game.outcome and len(told) < commands and (command := bot(game.view)):
        events, view = game.play(command), game.view
        if isinstance(command, opal.UseSkill):
            command = opal.UseSkill(names(command.name), command.target)
        told.append(
            (
                command,
                [type(event) for event in events],
                [style for _, style in narrate(content, events, Keymap())],
                (view.turn, view.cell, view.hp, view.speed, view.score, view.known, view.marks),
                [(names(name), turns) for name, turns in view.statuses.items()],
                [(names(npc.template.name), npc.cell, npc.hp, npc.asleep) for npc in view.npcs],
                sorted((names(tile.name), cells) for tile, cells in view.tiles.items()),
                (names(view.region.name), view.region.colors),
            )
        )
    return told


ODD = [HERE / "files" / f"odd-{kind}_desc" for kind in ("npc", "obj")]
GAMES = {
    "mine": lambda extra: opal.load_content(),
    "classic": lambda extra: opal.load_content(pack="classic"),
    "every effect": lambda extra: opal.load_content(*map(extra, ODD)),
    "orchard": lambda extra: opal.load_content(pack=extra(ORCHARD)),
}


@pytest.mark.parametrize(
    "case", sampled([("mine", 150), *((game, 1000) for game in GAMES)]), ids=str
)
def test_renaming_every_entry_and_element_gives_the_same_games(case, tmp_path, monkeypatch):
    game, commands = case
    original = GAMES[game](lambda path: path)
    new = renamed_copy(tmp_path / "data", [*ODD, ORCHARD])
    monkeypatch.setattr(pack_paths, "data_folder", lambda: tmp_path / "data")
    renamed = GAMES[game](lambda path: tmp_path / "data" / "extra" / path.name)

    kept = {each.name for each in original.entries()} & {each.name for each in renamed.entries()}
    assert kept == set(STOCK_EFFECTS) and {"asleep", "venom", "fire"} <= new.keys()
    for seed in (game, 2):
        told = story(renamed, seed, str, commands)
        assert told == story(original, seed, new.get, commands) and len(told) > 10
