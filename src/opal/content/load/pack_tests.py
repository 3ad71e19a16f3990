"""Reads a pack's TEST entries, which no game needs, and checks them against its content."""

from collections.abc import Callable, Iterable
from functools import partial

from opal.content.check.pack_tests import check_test
from opal.content.link.content_stack import stack_of
from opal.content.link.likes import resolve_likes
from opal.content.link.own_names import own_names_of
from opal.content.load.loader import LoadResult
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry, read_entry
from opal.content.parse.fields import TESTS, EntryKind
from opal.content.parse.quoted_names import resolve_quoted_names
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import Span

_Reader = Callable[[Iterable[Document], OwnNames], list[Entry]]


def load_tests(
    result: LoadResult, with_bases: bool = False, read: _Reader | None = None
) -> list[Entry]:
    """Returns the tests of a pack, and perhaps of its bases, and reports their problems.

    One with an error has no template. While the pack itself has errors, their names aren't checked.
    `read` stands in for `read_tests`, so that an editor can keep what it has read.
    """
    if result.content is None or result.stack is None:
        return []
    layers = result.stack.layers if with_bases else result.stack.layers[-1:]
    can_check, stack = not result.has_errors, stack_of(result.content)
    own = own_names_of(result.stack.entries())
    by_layer = [(read or read_tests)(layer.documents, own) for layer in layers]
    tests = [test for each in by_layer for test in each]
    resolve_quoted_names([*stack.entries(), *tests])
    resolve_likes(by_layer)
    for test in tests if can_check else ():
        check_test(test, stack)
    for each in by_layer:
        _check_namesakes(each)
    return tests


def kind_of_tests(own: OwnNames) -> EntryKind:
    """Returns the kind TEST, as it is read in a pack that has some names."""
    script = {
        key: field._replace(read=partial(_with_names, field.reread, own))
        for key, field in TESTS.fields.items()
        if field.reread
    }
    return TESTS._replace(fields={**TESTS.fields, **script})


def _with_names(read: Callable[[Span, OwnNames], object], own: OwnNames, value: Span) -> object:
    return read(value, own)


def read_tests(documents: Iterable[Document], own: OwnNames) -> list[Entry]:
    """Reads the tests of some documents, and checks none of their names."""
    kind, tests = kind_of_tests(own), []
    for document in documents:
        document.tests = []
        for block, comments in document.test_blocks:
            test = read_entry(block, kind, document.report)
            test.kind, test.comments["BEGIN"] = TESTS, comments
            document.tests.append(test)
        tests += document.tests
    return tests


def _check_namesakes(tests: list[Entry]) -> None:
    names = set()
    for test in filter(lambda test: test.template, tests):
        if test.name.casefold() in names:
            test.report.warn(test.spans["NAME"], "two tests have this name; give each its own")
        names.add(test.name.casefold())
