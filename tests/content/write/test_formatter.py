"""A file in clean form says what it said before."""

import re

from hypothesis import strategies as st

from opal.content.parse.document import parse_document
from opal.content.problems import Severity
from opal.content.write.formatter import format_document
from tests.support.scenes import entry, world_file
from tests.support.sizes import for_any
from tests.support.strategies import npc_files, object_files


def comments(text):
    return sorted(re.findall(r"^# [A-Z]+$", text, re.MULTILINE))


@for_any(st.one_of(npc_files, object_files), few=30, many=100)
def test_converting_keeps_templates_and_comments_and_then_changes_nothing(text):
    document = parse_document(text.encode(), "file")
    assert not document.count(Severity.ERROR)
    converted = format_document(document)
    again = parse_document(converted.encode(), "file")
    assert again.templates == document.templates
    assert comments(converted) == comments(text)
    assert format_document(again) == converted


def test_a_name_gets_quotes_only_if_it_would_be_misread():
    text = world_file(
        entry("REGION", "r", "DOORS 0% closed door"), entry("STATUS", "s", 'ON TURN IF "a, b": DIG')
    )
    lines = format_document(parse_document(text.encode(), "file")).splitlines()
    assert {"DOORS 0% closed door", 'ON TURN IF "a, b": DIG'} <= set(lines)
