"""Notes which words of the language a game puts to use, by listening to the engine."""

from opal import Throw
from opal.engine.effects import apply
from opal.engine.generation.layouts import LAYOUTS
from opal.engine.tiles import triggers


def watch(monkeypatch):
    """Returns a set, which play then fills with pairs such as ("step", "PUSH")."""
    used = set()

    def noting(function, words_of):
        def noted(*arguments):
            used.update(words_of(*arguments))
            return function(*arguments)

        return noted

    def throw_words(throw, world, _):
        stack = world.player.kit.pack[throw.index]
        events = (trigger.event for item in stack for trigger in item.template.triggers)
        return [("event", event) for event in events if event == "THROW"]

    for module, name, words_of in (
        (apply, "apply_steps", lambda w, c, steps, t: [("step", step.verb) for step in steps]),
        (apply, "cast_effect", lambda w, c, effect, t: [("aim", effect.aim.shape)]),
        (apply, "fire_trigger", lambda w, firing: [("event", firing.active.trigger.event)]),
        (triggers, "fire_tile_event", lambda w, touch: [("event", touch.event)]),
        (Throw, "perform", throw_words),
    ):
        monkeypatch.setattr(module, name, noting(getattr(module, name), words_of))
    for word, plan in LAYOUTS.items():
        carve = noting(plan.carve, lambda *_, word=word: [("layout", word)])
        monkeypatch.setitem(LAYOUTS, word, plan._replace(carve=carve))
    return used
