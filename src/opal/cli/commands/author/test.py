"""`opal test`: plays the TEST entries of a pack."""

from argparse import Namespace

from opal import api
from opal.cli import streams
from opal.cli.launch import load_content
from opal.cli.messages import say
from opal.cli.options import Parser, pack_name
from opal.cli.reports.text import print_json
from opal.content.load.loader import LoadResult
from opal.content.load.pack_tests import load_tests
from opal.content.load.source_map import SourceMap
from opal.content.model.pack import Content, Source
from opal.content.parse.entries import Entry
from opal.content.problems import DescriptionError, Severity
from opal.core import spelling
from opal.core.english import count_noun
from opal.core.errors import OpalError
from opal.core.rng import clean_seed
from opal.testing.runner import SEEDS, Failure, Verdict, run_test, whole_trace
from opal.ui.text.pages.trace import trace_lines

_MAX_TRACE_LINES = 40  # Of a failure. --trace gives them all.


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    result = api.loader().read(Source(options.named_pack or ""))
    content = load_content.require_content(result, skip_bad=False, can_skip=False)
    tests = _chosen(_runnable_tests(result, options.base), options.names)
    seeds = (clean_seed(options.seed),) if options.seed else SEEDS
    sources, verdicts = SourceMap(result.stack), []
    for test in tests:
        verdicts.append(verdict := run_test(content, test, seeds))
        if not options.json:
            _print_verdict(verdict, _trace_of(content, verdict, seeds[0], options, sources))
    failed = sum(verdict.failure is not None for verdict in verdicts)
    with streams.ignore_broken_pipe():
        if options.json:
            traces = (_trace_of(content, each, seeds[0], options, sources) for each in verdicts)
            reports = [*map(_as_json, verdicts, traces)]
            print_json({"passed": len(tests) - failed, "failed": failed, "tests": reports})
        else:
            counts = f"{count_noun(len(tests), 'test')} on {count_noun(len(seeds), 'seed')}"
            say(f"{counts}: {f'{failed} failed' if failed else 'none failed'}.")
    return int(failed > 0)


def _parser() -> Parser:
    parser = Parser.of("test", "cellar sting --trace")
    help = "a pack's folder, file, zip or name (default: mine)"
    parser.add_argument("named_pack", nargs="?", type=pack_name, metavar="PACK", help=help)
    help = "run only the tests whose names hold one of these"
    parser.add_argument("names", nargs="*", metavar="NAME", help=help)
    parser.add_argument("--base", action="store_true", help="run the tests of its bases as well")
    help = "print why each trigger fired or didn't, all through each test"
    parser.add_argument("--trace", action="store_true", help=help)
    parser.add_seed(help=f"play on this seed alone (default: 1 to {len(SEEDS)})")
    parser.add_json()
    return parser


def _runnable_tests(result: LoadResult, with_bases: bool) -> list[Entry]:
    """Returns the tests, or raises an error if there are none or any has a mistake."""
    tests = load_tests(result, with_bases)
    reports = dict.fromkeys(test.report for test in tests)
    if errors := [p for report in reports for p in report.problems if p.severity is Severity.ERROR]:
        error = DescriptionError(errors)
        error.add_note(f"{count_noun(len(errors), 'error')} in the tests. Fix what is listed.")
        raise error
    if not tests:
        advice = "Write one between BEGIN TEST and END; see man opal-desc."
        raise OpalError("this pack has no tests.", advice=advice)
    return tests


def _chosen(tests: list[Entry], names: list[str]) -> list[Entry]:
    for name in names:
        if not any(name.casefold() in test.name.casefold() for test in tests):
            advice = spelling.suggestion(
                name, (test.name for test in tests), "leave it out for all"
            )
            raise OpalError(f"no test has {name} in its name; {advice}")
    wanted = [name.casefold() for name in names] or [""]
    return [test for test in tests if any(name in test.name.casefold() for name in wanted)]


def _trace_of(
    content: Content, verdict: Verdict, seed: str, options: Namespace, sources: SourceMap
) -> list[str]:
    """Returns the whole trace with --trace, and else that of a failure's last command."""
    test, failure = verdict
    if options.trace:
        return trace_lines(whole_trace(content, test, failure.seed if failure else seed), sources)
    lines = trace_lines(failure.trace, sources) if failure else []
    if (more := len(lines) - _MAX_TRACE_LINES) > 0:
        return [*lines[:_MAX_TRACE_LINES], f"and {count_noun(more, 'line')} more; add --trace"]
    return lines


def _print_verdict(verdict: Verdict, trace: list[str]) -> None:
    test, failure = verdict
    if failure:
        say(*_failure_lines(test, failure))
    elif trace:
        say(f"{test.report.path}:{test.start.line}: passed: {test.name}")
    if failure or trace:
        say(*(f"  {line}" for line in trace or ["No trigger was reached."]), "")


def _failure_lines(test: Entry, failure: Failure) -> list[str]:
    return [
        f"{test.report.path}:{failure.line}: failed on seed {failure.seed}: {test.name}",
        f"{failure.line:5} | {failure.text}",
        f"  Found: {failure.found}",
        "",
        *(f"    {row}" for row in failure.picture),
        "",
    ]


def _as_json(verdict: Verdict, trace: list[str]) -> dict[str, object]:
    test, failure = verdict
    report: dict[str, object] = {"name": test.name, "path": test.report.path}
    report |= {"line": test.start.line, "passed": failure is None, "failure": None, "trace": trace}
    if failure:
        facts = {"line": failure.line, "text": failure.text, "seed": failure.seed}
        report["failure"] = facts | {"found": failure.found, "map": failure.picture}
    return report
