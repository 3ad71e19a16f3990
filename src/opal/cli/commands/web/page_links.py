"""The query of an address that starts a game: its seed, its player and its mode."""

from urllib.parse import parse_qsl, urlencode

from opal.engine.game import Game
from opal.engine.model.run_record import RunKind

_OPTIONS = ("seed", "as", "mode")  # Each is named as on the command line.


def query_of(game: Game) -> str:
    """Returns the query that starts a game again. Practice has none, since no seed leads to it."""
    if game.world.run_kind is RunKind.PRACTICE:
        return ""
    values = {"seed": game.seed}
    if len(game.world.content.setting.players) > 1:
        values["as"] = game.world.player.template.name
    if game.world.content.mode_name:
        values["mode"] = game.mode
    return f"?{urlencode(values)}"


def options_in(query: str) -> list[str]:
    """Returns the options that a query gives. Anything else in it is the host's own."""
    pairs = parse_qsl(query.removeprefix("?"))
    return [f"--{name}={value}" for name, value in pairs if name in _OPTIONS]
