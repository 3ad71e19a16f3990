"""A handler for each step of the pack language, in a module for each family.

Importing a module registers its handlers, so a new one must be imported here.
"""

# ruff: noqa: F401

from opal.engine.steps import (
    become,
    call_effect,
    counters,
    damage_heal,
    gear,
    movement,
    noise_alert,
    say_win,
    status,
    steal_tame,
    summon_drop,
    terrain,
)
