"""The README, the pages in docs and the manual pages, as text."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "CHANGELOG.md",
    *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md")),
]
_FENCED = re.compile(r"^```(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    kind: str  # A language, or the name of the file that the block belongs in.
    text: str


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name):
    return [Block(*each) for each in _FENCED.findall(page(name))]


def block(name, start):
    """Returns the text of the one block of a page that starts so."""
    (text,) = (text for _, text in blocks(name) if text.lstrip().startswith(start))
    return text


def outside_blocks(name):
    return _FENCED.sub("", page(name))


def prose(name):
    """Returns what is outside a page's blocks, as one line."""
    return " ".join(outside_blocks(name).split())


def manual(name):
    return page(f"man/{name}").replace("\\-", "-")
