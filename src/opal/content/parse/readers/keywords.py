"""Tells a keyword from a word of a name, since the language reserves none.

A pack's own name wins: `DO enchant` calls its effect of that name, if it has one. The names are
known only once all its files are read, so such a line is read twice.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from opal.content.model.steps import STEPS, ConditionKind, UserStat
from opal.content.model.templates import BUILT_IN_COUNTERS
from opal.content.parse.lark_parser import Node
from opal.core.spelling import closest_match

# These verbs are steps wherever what follows fits them, or the basics' effect DIG couldn't DIG.
_FIRM_VERBS = frozenset(
    {
        *("ALERT", "BECOME", "CURE", "DAMAGE", "DIG", "DROP", "EFFECT", "FALL", "GIVE", "HEAL"),
        *("LEAP", "NOISE", "PLACE", "PULL", "PUSH", "REVEAL", "ROLL", "SAY", "SHOOT", "STEAL"),
        *("SUMMON", "SWAP", "TAME", "TELEPORT", "WIN"),
    }
)
_YIELDING_WORDS = STEPS.keys() - _FIRM_VERBS | {
    *("ABOVE", "AS", "FOREVER", "FROM", "KILLER", "KNOWS", "NOT", "PLAYER", "START", "WEARS")
}
_NUMBER_TOKENS = ("DICE", "DIGIT_WORD", "PERCENT")
_WORD = re.compile(r"[^ ,:]+")
_MAX_NAME_TOKENS = 10  # On either side of a keyword, in the name of a status or a tile.


@dataclass(frozen=True)
class OwnNames:
    """A pack's names, in lower case, as far as they are known."""

    effects: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()  # Of statuses, tiles and counters, which conditions name.
    counters: frozenset[str] = frozenset()
    elements: frozenset[str] = frozenset()
    has_every_name: bool = False  # Whatever could be a name is taken for one.

    def is_part_of_name(self, tokens: Sequence[Node], index: int) -> bool:
        """Says whether a token that could be a keyword is a word of a name."""
        word, following = tokens[index], next(iter(tokens[index + 1 :]), None)
        if word.word == ConditionKind.IN:  # As in `IF locked in: DIG`.
            ends_name = following is not None and following.kind in ("COLON", "COMMA", "PERCENT")
            follows_not = tokens[index - 1].word == "NOT"
            return ends_name and (not follows_not or self._is_in_state(tokens, index))
        if word.word in ("AS", "KNOWS", "NOT", "WEARS") or word.kind == "COMPARISON":
            return self._is_in_state(tokens, index)
        if word.word == "FROM":  # As in `CHOOSE from afar, up close`.
            return self._is_effect([*takewhile(lambda each: each.kind != "COMMA", tokens[index:])])
        if word.word == "FOREVER":
            return "forever" in self.counters
        if word.word == "KILLER":
            return following is None or self._is_effect(tokens[index:])
        return word.word in STEPS and self._opens_name(tokens[index:], following)

    def _opens_name(self, tokens: Sequence[Node], following: Node | None) -> bool:
        """Tells a verb from the first word of an effect, as in `DO leap of faith` or `DO HEAL`."""
        verb, syntax = tokens[0].word, STEPS[tokens[0].word]
        has_number = following is not None and (
            following.kind in _NUMBER_TOKENS or following.word in UserStat.__members__
        )
        lacks_number = syntax.requires(syntax.number_kind) and not has_number
        has_surplus = following is not None and not (has_number or syntax.name_kind)
        has_type = following is not None and syntax.name_kind == "type"
        if verb in _FIRM_VERBS and not (lacks_number or has_surplus or has_type):
            return False
        if self._is_effect(tokens):
            return True
        has_named_number = following and syntax.number_kind and self._names_number(following)
        return (lacks_number or has_surplus) and not has_named_number

    def _names_number(self, token: Node) -> bool:
        """Says whether a token is FOREVER or a counter, or seems to be a misspelled counter."""
        if token.kind == "QUOTED" or token.word == "FOREVER":
            return True
        is_built_in = any(token.word == each.name for each in BUILT_IN_COUNTERS)
        is_own = token.span.text.casefold() in self.counters
        return is_built_in or is_own or bool(_closest(token.word, self.counters))

    def is_state(self, tokens: Sequence[Node]) -> bool:
        """Says whether some tokens are the name of a status or a tile."""
        return _text_of(tokens) in self.states

    def _is_effect(self, tokens: Sequence[Node]) -> bool:
        return self.has_every_name or _text_of(tokens) in self.effects

    def _is_in_state(self, tokens: Sequence[Node], index: int) -> bool:
        """Says whether a condition's word, such as NOT, is part of a status's or a tile's name."""
        if tokens[index].word == "NOT":
            before, after = tokens[index - 1].word, [t.word for t in tokens[index + 1 : index + 2]]
            if before not in ("IF", "TARGET") and after not in (["IN"], ["AS"]):
                return True
        starts = range(max(0, index - _MAX_NAME_TOKENS), index + 1)
        ends = range(index + 1, index + 1 + _MAX_NAME_TOKENS)
        names = (_text_of(tokens[start:end]) for start in starts for end in ends)
        return self.has_every_name or any(name in self.states for name in names)

    def resembles_effect(self, name: str) -> bool:
        """Says whether a name seems to be a misspelling of one of the effects."""
        return bool(_closest(name, self.effects))


NO_NAMES, EVERY_NAME = OwnNames(), OwnNames(has_every_name=True)


def plain_name(name: str) -> str:
    """Returns a name as `OwnNames` holds it: its words in lower case, a space apart."""
    return " ".join(_WORD.findall(name.casefold()))


def _text_of(tokens: Sequence[Node]) -> str:
    return plain_name(" ".join(token.span.text for token in tokens))


def _closest(word: str, names: Iterable[str]) -> str | None:
    return closest_match(word, tuple(sorted(names)[:100])) if names else None


def has_yielding_word(text: str) -> bool:
    """Says whether a line has a keyword that gives way to a pack's own names."""
    return not _YIELDING_WORDS.isdisjoint(_WORD.findall(text.upper()))
