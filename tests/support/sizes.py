"""Shares out the cases of a slow test: a few for `make test`, and the rest for `make test-long`."""

import pytest
from hypothesis import given, settings


def sampled(cases, quick=1):
    """Returns parameters of which only the first few are not long."""
    cases = [*cases]
    return [*cases[:quick], *(pytest.param(each, marks=pytest.mark.long) for each in cases[quick:])]


def for_any(*strategies, few, many):
    """Does what hypothesis's `given` does, with few examples, and as a long test with many."""

    def decorate(check):
        @pytest.mark.parametrize("examples", sampled([few, many]))
        def test(examples):
            settings(max_examples=examples)(given(*strategies)(check))()

        return test

    return decorate
