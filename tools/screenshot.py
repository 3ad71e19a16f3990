"""Plays a drawn scene of the mine through the game's screens, as the moving picture in the README.

Run it from the top of the repository, as `make picture` does.
"""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from opal import api
from opal.content.load.pack_tests import load_tests
from opal.content.model.pack import Source
from opal.engine.game import Game
from opal.terminal.frame import Frame, Size
from opal.testing.runner import template_of
from opal.testing.scene import set_scene
from opal.ui import app
from opal.ui.session import SessionSettings
from tools.frame_picture import draw

SEED = "moss"
SIZE = Size(80, 20)
# Each key, and the milliseconds for which its result stays.
KEYS = (("l", 500), ("l", 1200), ("j", 400), ("l", 700), ("n", 1400), ("h", 500), ("h", 1800))
OPENING = 1200
ANIMATION = 80  # Slower than in play, so that a reader who isn't expecting it can follow.


def scene() -> Game:
    """Returns the game of `screenshot_desc`, with its whole floor remembered."""
    result = api.loader().read(Source(str(Path(__file__).with_name("screenshot_desc"))))
    content = result.require_content()
    world = set_scene(content, template_of(load_tests(result)[0]), SEED).game.world
    world.floor.remember(world.floor.terrain.open)
    world.seen_tiles += [tile.rank for tile in content.tiles]
    return Game.of(world)


def film(game: Game) -> Iterator[tuple[Frame, int]]:
    """Yields each frame, and how long it stays."""
    session = app.begin(game, SessionSettings())
    session.log.on_screen.clear()
    yield session.frame(SIZE), OPENING
    for key, pause in KEYS:
        session.press(key)
        while session.delay is not None:
            yield session.frame(SIZE), ANIMATION
            session.tick()
        yield session.frame(SIZE), pause


def main() -> None:
    frames, pauses = zip(*film(scene()), strict=True)
    first, *rest = (draw(frame).quantize(128, dither=Image.Dither.NONE) for frame in frames)
    first.save("docs/screen.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


if __name__ == "__main__":
    main()
