"""What the documentation names or quotes is as it says: numbers, options, files and links."""

import re

import pytest

from opal.cli.options import SUBCOMMANDS
from opal.engine.events import Reason
from opal.engine.generation import floors
from opal.engine.knowledge import forecast
from opal.sim.batch import runner
from opal.storage.journal import migrations
from opal.storage.save import snapshot
from tests.docs.pages import PAGES, ROOT, block, manual, outside_blocks, page, prose
from tests.support import scenes

OPTION = re.compile(r"--[a-z-]+")


def test_the_balancing_guide_says_when_a_game_is_stalled():
    text = prose("docs/balancing.md")
    assert (
        f"after {runner.MAX_IDLE_COMMANDS:,} commands" in text
        and f"after {runner.MAX_COMMANDS:,} commands" in text
    )


def test_the_architecture_page_says_how_long_the_generator_and_the_forecast_go_on():
    assert f"{floors.MAX_ATTEMPTS} with the vaults scattered" in prose("docs/architecture.md")
    assert f"up to {forecast.HORIZON} turns" in prose("docs/architecture.md")


def test_the_storage_page_gives_the_versions():
    assert f"| `version` | {snapshot.VERSION} |" in page("docs/storage.md")
    assert f"## The journal\n\nVersion {migrations.latest_version()}." in page("docs/storage.md")


def test_the_players_guide_draws_the_stock_tiles_as_the_game_does():
    rows = re.findall(r"^\| (`.*?) \| (`.*?) \| ", page("docs/playing.md"), re.MULTILINE)
    shown = {
        pair
        for row in rows
        for pair in zip(*(re.findall(r"`+ ?(\S) ?`+", cell) for cell in row), strict=False)
    }
    tiles = scenes.content_of(scenes.world_file()).tiles
    drawn = {(t.symbols[0], t.symbols[-1]) for t in tiles if t.name != "pulled lever"}
    assert shown == drawn


def test_the_api_page_has_every_reason_for_a_refusal():
    assert block("docs/api.md", "GAME_OVER").split() == [reason.name for reason in Reason]


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_the_manual_names_every_option(run, command):
    text = manual({"wumpus": "wumpus.6", "hunt": "opal-hunt.6"}.get(command, "opal.6"))
    options = set(OPTION.findall(run(*command.split(), "--help")[1]))
    assert command in text and "--help" in options
    assert options - set(OPTION.findall(text)) == set()


def test_each_command_that_a_page_quotes_exists_and_has_those_options(run):
    helps = {command: run(*command.split(), "--help")[1] for command in ("", *SUBCOMMANDS)}
    text = " ".join(map(prose, PAGES)).replace("`opal classic`", "")  # That is a game's name.
    quoted = re.findall(r"`opal ([a-z]*)([^`]*)`", text)
    quoted += re.findall(r"^opal ([a-z]*)([^#\n]*)", block("docs/balancing.md", "dask"), re.M)
    for command, rest in quoted:
        assert {*OPTION.findall(rest)} <= {*OPTION.findall(helps[command])}, (command, rest)


@pytest.mark.parametrize("name", PAGES)
def test_each_source_file_that_a_page_names_exists(name):
    folders = ("src", "tests", "benchmarks", "examples", "data", "man", "docs")
    paths = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
    named = re.findall(r"`([\w/-]+\.(?:py|lark|md|5|6)|(?:tests|data)/[\w/]*\w)/?`", prose(name))
    assert [each for each in named if not any(path.endswith(f"/{each}") for path in paths)] == []


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page(name)):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", outside_blocks(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
