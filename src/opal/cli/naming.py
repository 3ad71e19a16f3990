"""Finds the entry that a name on the command line means."""

from collections.abc import Sequence

from opal.content.templates import AnyNamed, Named
from opal.core import spelling
from opal.core.errors import OpalError
from opal.core.text import listed

_MOST_LISTED = 6


def named(name: str, templates: Sequence[AnyNamed], noun: str, listing: str) -> AnyNamed:
    """Returns the entry with that name, or the only one whose name contains it.

    Case and a leading `the` don't matter. `listing` is a command that shows them all.
    """
    wanted = name.casefold()
    found = [each for each in templates if each.name.casefold() == wanted][:1]
    found = found or [each for each in templates if each.name.casefold() == f"the {wanted}"][:1]
    found = found or [each for each in templates if wanted in each.name.casefold()]
    if len(found) == 1:
        return found[0]
    if not found:
        raise no_such(name, templates, noun, listing)
    names = [each.name for each in found[:_MOST_LISTED]] + ["others"] * (len(found) > _MOST_LISTED)
    raise OpalError(f"{name} could be {listed(names, 'or')}; give more of the name")


def no_such(name: str, templates: Sequence[Named], noun: str, listing: str) -> OpalError:
    """Returns the error for a name that no entry has, with the nearest that one does."""
    advice = spelling.advice(name, (each.name for each in templates), f"{listing} shows them all")
    return OpalError(f"there is no {noun} named {name}; {advice}")
