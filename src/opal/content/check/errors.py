"""Runs the checks that can put an entry out of use, before the content is assembled."""

from opal.content.check import counters, entries, game_rules, names, pools, steps, tiles_and_vaults
from opal.content.check.effect_cycles import find_faulty_effects
from opal.content.check.error_cascade import Orphans
from opal.content.link.layers import LayerStack
from opal.content.model.templates import EffectTemplate
from opal.content.parse.fields import EFFECTS


def check_errors(stack: LayerStack, skip_bad: bool) -> None:
    """Reports what is wrong in and between entries, and leaves out all that can't be played."""
    orphans = Orphans(stack)
    for entry in stack.checked_entries():
        entries.check_entry(entry)
        counters.check_entry(entry)
        steps.check_entry(entry)
        tiles_and_vaults.check_entry(entry)
        names.check_references(entry, stack, orphans)
    names.check_events(stack)
    pools.check_draws(stack.checked_entries(), stack)
    _check_effect_calls(stack)
    for entry in stack.checked_entries():
        counters.check_links(entry, stack)
        steps.check_links(entry, stack)
        entries.check_links(entry, stack)
        tiles_and_vaults.check_links(entry, stack)
    orphans.leave_out_dependants(skip_bad)
    game_rules.check_looks(stack)


def _check_effect_calls(stack: LayerStack) -> None:
    # The top layer comes first, so that a circle is reported where the author can mend it.
    top_first = sorted(stack.entries(), key=lambda entry: -stack.level[entry])
    effects = {
        entry.name.casefold(): entry.template
        for entry in top_first
        if isinstance(entry.template, EffectTemplate)
    }
    for name, message in find_faulty_effects(effects).items():
        if entry := stack.find(EFFECTS, name):
            entry.refuse(entry.spans["NAME"], message)
