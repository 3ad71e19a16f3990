"""The text of the grammar, and the tables that are read from it without loading lark."""

import pkgutil
import re
from typing import NamedTuple

GRAMMAR = (pkgutil.get_data("opal.content", "description.lark") or b"").decode()

# Keywords, perhaps with a NOT among them; then what follows them; and then a comment.
_ALTERNATIVE = re.compile(r'((?:(?:\[not\] )?"\w+"i *)+)([^|/\n]*)(?:// (.*))?')


class Alternative(NamedTuple):
    """The part of one alternative of a rule that follows its opening keywords."""

    pattern: str  # As the grammar has it, such as "amount [element]".
    example: str  # From the comment on its line, such as "2d6 fire".


def alternatives(rule: str) -> dict[str, Alternative]:
    """Returns the alternatives of a rule, in order, by the keywords with which each opens."""
    (body,) = re.findall(rf"^{rule}:(.*(?:\n +\|.*)*)", GRAMMAR, re.MULTILINE)
    found = {}
    for opening, pattern, comment in _ALTERNATIVE.findall(body):
        keywords = " ".join(opening.split('"')[1::2])
        found[keywords] = Alternative(pattern.strip(), comment.removeprefix(keywords).strip())
    return found
