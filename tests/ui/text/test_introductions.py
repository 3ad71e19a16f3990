"""A vault's story, and the first sights that wait for it."""

from opal.core.geometry import grid
from opal.engine.events import Noticed
from opal.engine.game import Game
from tests.support.scenes import at, entry, scene, vault
from tests.support.sessions import Seat


def with_den(first, last):
    """A game whose cells from `first` to `last` are a vault, with one tile."""
    more = [
        vault("+..", "DESC Mind the moss.; ."),
        entry("TILE", "moss", "SYMB m; DESC It is soft.; ."),
    ]
    game = scene("@...!...", more=more, tiles={"!": "moss"})
    cells = grid.set_of(at(x) for x in range(first, last + 1))
    game.world.floor.terrain.vaults = (("the den", cells),)
    game = Game.of(game.world)
    game.opening = [Noticed(game.view.content.tile["moss"])]
    return game


def test_a_vault_tells_its_story_once_when_it_is_entered():
    seat = Seat(with_den(1, 2))
    assert "Mind the moss." not in seat.text and "It is soft." in seat.text
    assert "Mind the moss." in seat.press("l").text
    assert "Mind the moss." not in seat.press("hl").text


def test_an_opening_in_a_vault_ends_with_its_story_and_a_tile_waits_until_it_is_near():
    seat = Seat(with_den(0, 7))
    assert seat.session.log.on_screen[-1][0] == "Mind the moss." and "soft" not in seat.text
    assert "soft" not in seat.press("ll").text and "It is soft." in seat.press("l").text
    assert "soft" not in seat.press("l").text


def test_a_tile_that_waits_is_introduced_on_leaving_the_vault():
    assert "It is soft." in Seat(with_den(0, 0)).press("l").text


def test_explore_stops_where_a_story_is_told_and_then_goes_on():
    seat = Seat(with_den(1, 2)).press("o")
    assert seat.game.view.cell == at(1) and "Mind the moss." in seat.text
    assert "Nothing is left" in seat.press("o").text
