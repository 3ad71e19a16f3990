"""The documentation is run, or checked against the tables that it describes."""

import json
import re
import shlex
from pathlib import Path

import pytest

from opal.cli.options import SUBCOMMANDS
from opal.content import (
    calls,
    decoding,
    drawings,
    fields,
    finding,
    loading,
    misuse,
    phrases,
    steps,
    syntax,
    values,
)
from opal.content.fields import KINDS
from opal.content.problems import MOST_PROBLEMS
from opal.content.words import (
    ROUND,
    Ability,
    Blocked,
    Contact,
    Deed,
    Filler,
    Layout,
    ObjectType,
    Occasion,
    Offer,
    RoomShape,
    Shape,
    Stratum,
    Strike,
    Whom,
    Wielder,
)
from opal.core import accents, grid
from opal.core.color import Color
from opal.engine import turns
from opal.engine.commands import Use
from opal.engine.events import Reason
from opal.engine.generation import floors, keys, proof, scattering, vaults
from opal.engine.knowledge import forecast
from opal.engine.model import items, stats, world
from opal.engine.rules import making, triggers
from opal.engine.steps import action, lasting, motion, throwing, tile_nature
from opal.sim import runs
from opal.storage import migrations, snapshot
from opal.ui.config import read_config
from opal.ui.keymap import Action
from tests.support import scenes

ROOT = Path(__file__).parents[1]
GUIDES = ("authoring", "floors", "balancing")
BY_KIND = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
LIMITS = {
    "MB in a file": decoding.MAX_BYTES >> 20,
    "MB in a pack": finding.MOST_PACK_BYTES >> 20,
    "files in a pack": finding.MOST_FILES,
    "bases beneath a pack": loading.MOST_BASES,
    "lines in an entry": syntax.MOST_LINES,
    "characters in a value other than NAME or DESC": values.LONGEST_VALUE,
    "accents on a letter": accents.MOST_ACCENTS,
    "dice in a roll": values.MAX_DICE,
    "for any number": values.MAX_NUMBER,
    "for a percentage": steps.MOST_PERCENT,
    "for ACCURACY": 1000,
    "for RANGE": fields.MOST_RANGE,
    "for a radius": phrases.MOST_RADIUS,
    "for AREA": fields.MOST_AREA,
    "for LOOPS or DEADENDS": fields.MOST_CORRIDORS,
    "steps in an effect": calls.MOST_STEPS,
    "triggers in a chain": triggers.MOST_CHAIN,
    "steps in a turn": triggers.MOST_STEPS,
    "turns lost in a row": turns.MOST_LOST_TURNS,
    "turns of summoned NPCs between two moves of the player's": turns.MOST_SUMMONED_TURNS,
    "forms of an effect": misuse.MOST_FORMS,
    "NPCs": world.MOST_PER_FLOOR,
    "NPCs on a floor": making.MOST_NPCS,
    "objects on a floor": making.MOST_OBJECTS,
    "gems in an object": items.MOST_GEMS,
    "cells of sight": stats.FARTHEST_SIGHT,
    "percent": stats._MOST_SCALE,
    "for COST": fields.MOST_COST,
    "for LIGHT": fields.MOST_LIGHT,
    "for SPREAD": fields.MOST_SPREAD,
    "columns in a MAP": grid.WIDTH,
    "rows in a MAP": grid.HEIGHT,
    "locks on a new floor": keys.MOST_LOCKS,
    "sets of opened locks that the proof must try": proof.MOST_ORDERS,
    "vaults drawn for a floor": vaults.MOST_VAULTS,
    "patches on a floor": scattering.MOST_STREWN,
    "falls of the player's with no turn between": turns.MOST_FALLS,
    "cells for a throw": throwing.THROWING_RANGE,
    "cells for a ROLL": motion.LONGEST_ROLL,
    "turns of waiting for a tile to go": tile_nature.LONGEST_WAIT,
}


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name):
    return re.findall(r"^```(\w*)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def manual(name):
    return page(f"man/{name}").replace("\\-", "-")


def section(title):
    """The source of one section or subsection of opal-desc(5)."""
    parts = re.split(r"^\.S[HS] (.*)\n", manual("opal-desc.5"), flags=re.MULTILINE)
    return parts[parts.index(title) + 1]


def tagged(title):
    """The tagged paragraphs of a section: the text of each, by its tag as that is printed."""
    found = {}
    for paragraph in re.split(r"^\.TP.*\n", section(title), flags=re.MULTILINE)[1:]:
        tag, _, text = re.sub(r"\\f[BIRP]", "", paragraph).partition("\n")
        found["".join(shlex.split(tag)[1:])] = text
    return found


def capitals(text):
    return re.findall(r"\b[A-Z]{2,}\b", text)


def fields_of(kind):
    """By keyword, the tag and the text that document a field, common or not."""
    own, common = (
        {key: (tag, text) for tag, text in tagged(title).items() for key in capitals(tag)}
        for title in (f"FIELDS OF {kind.words[0]}", "COMMON FIELDS")
    )
    return {key: common[key] if "See COMMON" in own[key][1] else own[key] for key in own}


def test_the_authoring_guide_and_its_sequels_do_what_they_show(run):
    """A block named after a file is added to it, and a diff changes the first pack."""
    for kind, text in (each for name in GUIDES for each in blocks(f"docs/{name}.md")):
        if kind == "sh":
            continue  # These take minutes, or a cluster, and have tests of their own.
        if kind == "console":
            command, _, shown = text.partition("\n")
            output = run(*shlex.split(command)[2:])[1]
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, output.strip(), re.DOTALL), output
        elif kind == "diff":
            old, new = (
                "".join(re.findall(rf"^\{sign}(.*\n)", text, re.MULTILINE)) for sign in "-+"
            )
            path = Path("swallow_desc")
            assert path.read_text("utf-8").count(old) == 1
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        else:
            with Path(kind).open("a", encoding="utf-8") as file:
                file.write(text)
    files = json.loads(run("check", "swallow_desc", "ratless_desc", "--json")[1])["files"]
    assert [file["problems"] for file in files] == [[], []]


def test_the_balancing_guide_says_when_a_game_is_stalled():
    prose = " ".join(page("docs/balancing.md").split())
    assert f"after {runs.PATIENCE:,} commands" in prose and f"{runs.LONGEST_GAME:,} in all" in prose


def test_the_pack_in_the_readme_has_no_problems(run):
    Path("moths_desc").write_text(dict(blocks("README.md"))["moths_desc"])
    assert run("check", "moths_desc")[1] == "moths_desc: 2 entries, no problems\n"


def test_the_program_in_the_readme_runs(capsys):
    exec(dict(blocks("README.md"))["python"], {})
    printed = capsys.readouterr().out
    assert "Rest()" in printed and "Refused" not in printed


def test_the_recipe_for_a_step_works(monkeypatch):
    row, step, test, _ = (text for kind, text in blocks("docs/architecture.md") if kind == "python")
    ((verb, pattern),) = eval(f"{{{row}}}", vars(steps).copy()).items()
    monkeypatch.setitem(steps.STEPS, verb, pattern)
    monkeypatch.setattr(action.Action, "by_verb", action.Action.by_verb.copy())
    exec(step, vars(action) | vars(lasting))
    names = vars(scenes) | {"Use": Use}
    exec(test, names)
    names["test_delay_lengthens_a_cooldown"]()


def test_the_storage_page_gives_the_versions():
    assert f"| `version` | {snapshot.VERSION} |" in page("docs/storage.md")
    assert f"## The journal\n\nVersion {migrations.latest()}." in page("docs/storage.md")


def test_the_players_guide_has_a_working_config_and_every_action(tmp_path):
    (tmp_path / "config").write_text(dict(blocks("docs/playing.md"))["toml"])
    assert read_config(tmp_path / "config").keymap.keys(Action.EXPLORE) == ["z"]
    words = page("docs/playing.md").rpartition("The actions are:")[2].split()
    assert words == [action.name.lower() for action in Action]


@BY_KIND
def test_the_format_manual_has_each_field_under_its_kind_and_marks_those_that_repeat(kind):
    marked = {key: tag.endswith("+") for key, (tag, _) in fields_of(kind).items()}
    assert marked == {key: bool(field.gather) for key, field in kind.fields.items()}


@BY_KIND
def test_the_format_manual_says_which_fields_are_required(kind):
    said = {key for key, (_, text) in fields_of(kind).items() if "Required." in text}
    assert said == {key for key, field in kind.fields.items() if field.required}


@BY_KIND
def test_writing_out_the_defaults_of_the_format_manual_changes_nothing(kind):
    required = [f"{key} {field.example}" for key, field in kind.fields.items() if field.required]
    defaults = [
        f"{key} {default}"
        for key, (_, text) in fields_of(kind).items()
        for default in re.findall(r"^Default: (.*)\.$", text, re.MULTILINE)
    ]
    bare, full = (
        scenes.content_of(scenes.world_file("\n".join([kind.begin, *lines, "END"])))
        for lines in (required, required + defaults)
    )
    assert defaults and bare == full


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("STEPS", [f"{verb} {row.pattern}".strip() for verb, row in steps.STEPS.items()]),
        ("AIMS", [shape + " radius" * (shape in ROUND) for shape in Shape]),
        ("EVENTS", [*Occasion, "element"]),
        ("TILE EVENTS", [*Contact, Occasion.TURN, "element"]),
        ("ABILITIES", Ability),
        ("STOCK EFFECTS", scenes.STOCK_EFFECTS),
    ],
)
def test_the_format_manual_has_a_paragraph_for_each(title, tags):
    assert set(tagged(title)) == set(tags)


def stock_tiles():
    return scenes.content_of(scenes.world_file()).setting.tiles


def test_the_format_manual_has_a_paragraph_for_each_stock_tile():
    tags = re.findall(r"^\.TP.*\n\.B (.*)", section("STOCK TILES"), re.MULTILINE)
    assert sorted(tags) == sorted(tile.name for tile in stock_tiles())


def test_the_players_guide_draws_the_stock_tiles_as_the_game_does():
    rows = re.findall(r"^\| (`.*?) \| (`.*?) \| ", page("docs/playing.md"), re.MULTILINE)
    shown = {
        pair
        for row in rows
        for pair in zip(*(re.findall(r"`+ ?(\S) ?`+", cell) for cell in row), strict=False)
    }
    drawn = {(t.symbols[0], t.symbols[-1]) for t in stock_tiles() if t.name != "pulled lever"}
    assert shown == drawn


def test_the_format_manual_has_every_symbol_of_a_map():
    cells = re.findall(r"^(?:\\&)?(.*)\t", section("MAP SYMBOLS"), re.MULTILINE)
    assert {*" ".join(cells)} == set(drawings.FIXED_SYMBOLS)


def test_the_manuals_say_how_long_the_generator_and_the_forecast_go_on():
    assert f"up to {floors.MOST_TRIES} times" in section("FINISHING A FLOOR")
    prose = " ".join(page("docs/architecture.md").split())
    assert f"after {floors.MOST_TRIES} raises" in prose
    assert f"up to {forecast.HORIZON} turns" in prose


def test_the_api_page_has_every_reason_for_a_refusal():
    listing = page("docs/api.md").partition("may be added, are:")[2].partition("##")[0]
    assert listing.split() == [reason.name for reason in Reason]


def test_the_format_manual_has_every_condition():
    assert {" ".join(capitals(tag)) for tag in tagged("CONDITIONS")} == set(steps.Test)


@pytest.mark.parametrize(
    ("kind", "key", "words"),
    [
        (fields.NPCS, "COLOR", Color),
        (fields.OBJECTS, "TYPE", ObjectType),
        (fields.OBJECTS, "STRIKE", Strike),
        (fields.STATUSES, "STOPS", Deed),
        (fields.EFFECTS, "WHOM", Whom),
        (fields.EFFECTS, "FOR", Wielder),
        (fields.TILES, "LAYER", Stratum),
        (fields.TILES, "BLOCKS", Blocked),
        (fields.VAULTS, "WHERE", Filler),
        (fields.VAULTS, "WHERE", Offer),
        (fields.REGIONS, "LAYOUT", Layout),
        (fields.REGIONS, "SHAPES", RoomShape),
    ],
)
def test_the_format_manual_gives_a_field_all_its_words(kind, key, words):
    assert set(words) <= set(capitals(fields_of(kind)[key][1]))


def test_the_format_manual_gives_the_limits():
    rows = re.findall(r"^([\d,]+)\t([^,;\n]+)", section("LIMITS"), re.MULTILINE)
    assert {what: int(number.replace(",", "")) for number, what in rows} == LIMITS
    assert f"first {MOST_PROBLEMS} errors and {MOST_PROBLEMS} warnings" in section("LIMITS")


@pytest.mark.parametrize("excess", [0, 1])
def test_the_limit_on_accuracy_is_the_readers(excess):
    npc = scenes.npc_entry(fields=f"ACCURACY {LIMITS['for ACCURACY'] + excess}")
    assert scenes.reading_of(scenes.world_file(npc)).own[0].report.errors == excess


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_the_manual_names_every_option(run, command):
    text = manual({"wumpus": "wumpus.6", "hunt": "opal-hunt.6"}.get(command, "opal.6"))
    options = set(re.findall(r"--[a-z-]+", run(*command.split(), "--help")[1]))
    assert command in text and "--help" in options
    assert options - set(re.findall(r"--[a-z-]+", text)) == set()


def test_every_link_leads_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), target
