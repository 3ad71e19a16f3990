"""Readers for the lines of a TEST's script: PLAY, DO and EXPECT."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NoReturn

from opal.content.model.grammar_tables import alternatives
from opal.content.model.pack_tests import HP, MAX_TURNS, Do, Expect, Fact, Play
from opal.content.parse.lark_parser import BadValueError, Mismatch, Node, parse_phrase
from opal.content.parse.readers import step_phrases, values
from opal.content.parse.readers.keywords import NO_NAMES, OwnNames
from opal.content.parse.readers.phrases import fail_missing, fail_surplus, read_name, read_percent
from opal.content.problems import Span, unknown_word_message

_VERBS, _FACTS = alternatives("play"), alternatives("fact")
_DIRECTIONS = [*alternatives("direction")]
_NEED_TARGET = ("FIRE", "THROW")
_TAKE_TARGET = (*_NEED_TARGET, "SKILL", "USE")
_AT = re.compile(r" +AT +(\S)$", re.IGNORECASE)


def _without_target(value: Span) -> tuple[Span, str]:
    """Takes `AT symbol` off the end of a line."""
    found = _AT.search(value.text)
    return (value.part(0, found.start()), found[1]) if found else (value, "")


def play(value: Span, own: OwnNames | None = None) -> tuple[Play, ...]:
    """Reads a PLAY line."""
    command, at = _without_target(value)
    node = parse_phrase("play", command, lambda tokens, index: False)
    if isinstance(node, Mismatch):
        _explain_play(node)
    verb, direction, times = (
        (node.keywords or ["MOVE"])[0],
        node.find("direction"),
        node.find("times"),
    )
    if at and verb not in _TAKE_TARGET:
        raise BadValueError(value.part(len(command.text) + 1), "this isn't aimed; delete the AT")
    if not at and verb in _NEED_TARGET:
        raise BadValueError(value, f"{verb.lower()} needs a target; end it with, say, AT w")
    name = read_name(node.find("object") or node.find("effect") or node.find("text"))
    count = values.integer(times.span, 1, MAX_TURNS) if times else 1
    return (Play(verb, direction.word if direction else "", count, name, at),)


def _explain_play(mismatch: Mismatch) -> NoReturn:
    span = mismatch.found.span
    if not mismatch.before:
        commands = map(str.lower, (*_DIRECTIONS, *_VERBS))
        raise BadValueError(span, unknown_word_message("command", span, commands))
    if mismatch.found.word == "AT":
        raise BadValueError(span, "AT takes one symbol of the MAP, as in AT w")
    if mismatch.could_end:
        fail_surplus(mismatch)
    verb = mismatch.before[0].word
    noun = "direction" if verb == "CLOSE" else "name"
    fail_missing(noun, span, f"{verb.lower()} {_VERBS[verb].example}")


def do(value: Span, own: OwnNames | None = None) -> tuple[Do, ...]:
    """Reads a DO line of a test."""
    step, at = _without_target(value)
    return (Do(step_phrases.steps(step, own)[0], at),)


def expect(value: Span, own: OwnNames | None = None) -> tuple[Expect, ...]:
    """Reads an EXPECT line."""
    word, rest = value.split()
    sometimes = word.text.upper() == "SOMETIMES" and bool(rest.text)
    fact = rest if sometimes else value
    mark, rest = fact.split()
    symbol, fact = (mark.text, rest) if len(mark.text) == 1 and rest.text else ("", fact)
    place = ""
    if found := re.fullmatch(r"((?:NOT +)?AT) +(\S)", fact.text, re.IGNORECASE):
        fact, place = fact.part(0, found.end(1)), found[2]
    node = parse_phrase("expectation", fact, partial(_is_part_of_name, own or NO_NAMES))
    if isinstance(node, Mismatch):
        _explain_fact(node)
    common = Expect(Fact.STATUS, place, symbol, node.find("not") is not None, sometimes)
    return (_with_fact(common, node),)


def _is_part_of_name(own: OwnNames, tokens: Sequence[Node], index: int) -> bool:
    """Lets a status's name win, and takes IS, ABOVE and BELOW for keywords only before a number."""
    if own.is_state(tokens[index:]):
        return True
    if tokens[index].kind == "COMPARISON":
        return index + 1 < len(tokens)
    is_comparison = tokens[index].word in ("ABOVE", "BELOW", "IS")
    return is_comparison and [t.kind for t in tokens[index + 1 :]] not in (["DICE"], ["PERCENT"])


def _with_fact(expected: Expect, node: Node) -> Expect:
    if fact := node.find("fact"):
        kind = Fact(fact.keywords[0])
        if kind is Fact.AT and not expected.name:
            fail_missing("symbol", fact.span, "AT x")
        name = read_name(fact.children[1]) if fact.children[1:] else expected.name
        return replace(expected, fact=kind, name=name)
    name = read_name(node.find("head_status"))
    if not (test := node.find("COMPARISON") or node.find("equality") or node.find("share")):
        return replace(expected, name=name)
    word, number = test.span.split()
    expected = replace(expected, fact=Fact.COUNTER, name=name, comparison=word.text.upper())
    if not (percent := test.find("percent")):
        return replace(
            expected, number=values.integer(number, -values.MAX_NUMBER, values.MAX_NUMBER)
        )
    if name.upper() != HP:
        raise BadValueError(number, f"only {HP} has a percentage; write a whole number")
    return replace(expected, number=read_percent(percent, 0, 100), is_share=True)


def _explain_fact(mismatch: Mismatch) -> NoReturn:
    if mismatch.could_end:
        fail_surplus(mismatch)
    if keyword := mismatch.last_keyword(_FACTS):
        fail_missing("name", keyword.span, f"{keyword.word} {_FACTS[keyword.word].example}")
    fail_missing("fact", mismatch.found.span, "EXPECT stung, or EXPECT w HP BELOW 10")
