"""Writes the digests of golden games anew, from their stored commands.

    python -m tests.release.record NAME...

That is only for a game in which a wrong result was corrected. Name the result in the commit.
"""

import sys

from tests.release.golden import Digester, Golden


def record(golden):
    game, digest = golden.new_game(), Digester()
    opening, moves = digest(game.view, game.opening), []
    for command, _ in golden.moves:
        events = game.play(command)
        moves.append((command, digest(game.view, events)))
    return Golden(golden.setup, opening, moves)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(Golden.read(name)).write(name)
