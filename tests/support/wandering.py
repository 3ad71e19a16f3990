"""Random play by the legal commands, with enough sense to find NPCs, objects and stairs."""

import random

import opal


def wander(view, chance):
    legal = view.legal_commands()
    if chance.random() < 0.6:
        if opal.Descend() in legal and chance.random() < 0.5:
            return opal.Descend()
        goals = view.stairs_down if view.turn > 150 * view.depth else []
        step = opal.step_toward(view, *goals) or opal.explore(view)
        if step in legal:
            return step
    kind = chance.choice(sorted({type(each) for each in legal} - {opal.Destroy}, key=str))
    return chance.choice([each for each in legal if type(each) is kind])


def wandered(game, steps, seed=0):
    """Plays on for so many commands, and yields the game before each."""
    chance = random.Random(seed)
    for _ in range(steps):
        if game.outcome:
            return
        yield game
        game.play(wander(game.view, chance))


def toughened(game):
    """Lets random play live to see the deeper floors."""
    game.world.player.base_hp += 2000
    return opal.Game.of(game.world)
