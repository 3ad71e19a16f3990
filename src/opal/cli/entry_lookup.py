"""Finds the entry that a name on the command line means."""

from collections.abc import Sequence

from opal.content.model.templates import NamedT, NamedTemplate
from opal.core import spelling
from opal.core.english import join_words
from opal.core.errors import OpalError

_MAX_LISTED = 6


def find_entry(name: str, templates: Sequence[NamedT], noun: str, list_command: str) -> NamedT:
    """Returns the entry with that name, or the only one whose name contains it.

    Case and a leading `the` don't matter. `list_command` is a command that shows them all.
    """
    wanted = name.casefold()
    found = [each for each in templates if each.name.casefold() == wanted][:1]
    found = found or [each for each in templates if each.name.casefold() == f"the {wanted}"][:1]
    found = found or [each for each in templates if wanted in each.name.casefold()]
    if len(found) == 1:
        return found[0]
    if not found:
        raise no_such_entry(name, templates, noun, list_command)
    names = [each.name for each in found]
    if len(names) > _MAX_LISTED:
        names[_MAX_LISTED:] = ["others"]
    raise OpalError(f"{name} could be {join_words(names, 'or')}; give more of the name")


def no_such_entry(
    name: str, templates: Sequence[NamedTemplate], noun: str, list_command: str
) -> OpalError:
    """Returns the error for a name that no entry has, with the nearest that one does."""
    names = (each.name for each in templates)
    advice = spelling.suggestion(name, names, f"{list_command} shows them all")
    return OpalError(f"there is no {noun} named {name}; {advice}")
