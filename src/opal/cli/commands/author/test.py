"""`opal test`: plays the TEST entries of a pack."""

from argparse import Namespace
from collections.abc import Iterator

from opal import api
from opal.cli import streams
from opal.cli.launch import load_content
from opal.cli.launch.full_screen import load_config, run_full_screen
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
from opal.engine.actions import Command
from opal.engine.model.trace import Trace
from opal.terminal.console import check_terminal
from opal.testing.runner import SEEDS, Failure, Verdict, run_test, template_of, whole_trace
from opal.testing.script import Playthrough
from opal.ui import app
from opal.ui.session import SessionSettings
from opal.ui.text.pages.trace import trace_lines

_MAX_TRACE_LINES = 40  # Of a failure. --trace gives them all.
_MAX_LISTED = 5


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.show and options.json:
        parser.error("--show fills the screen, so it can't go with --json")
    result = api.loader().read(Source(options.named_pack or ""))
    content = load_content.require_content(result, skip_bad=False, can_skip=False)
    tests = _chosen(_runnable_tests(result, options.base), options.names)
    seeds = (clean_seed(options.seed),) if options.seed else SEEDS
    sources, verdicts = SourceMap(result.stack), []
    if options.show:
        tests = [_only_test(tests, options.names)]
    for test in tests:
        verdicts.append(verdict := run_test(content, test, seeds))
        if options.show and (status := _show(content, verdict, seeds[0], options, sources)):
            return status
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
    parser.add_argument("--show", action="store_true", help="play one test on the screen")
    parser.add_ascii()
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


def _only_test(tests: list[Entry], names: list[str]) -> Entry:
    """Returns the one test that is meant, or raises an error that lists them."""
    name = names[0] if len(names) == 1 else ""
    exact = [test for test in tests if test.name.casefold() == name.casefold()]
    if exact or len(tests) == 1:
        return (exact or tests)[0]
    listed = "; ".join(test.name for test in tests[:_MAX_LISTED])
    more = "; and others" if len(tests) > _MAX_LISTED else ""
    raise OpalError(f"--show plays one test, so name one of: {listed}{more}")


def _show(
    content: Content, verdict: Verdict, seed: str, options: Namespace, sources: SourceMap
) -> int:
    """Plays a test on the screen, on the seed that fails it if any does. Returns an exit status."""
    check_terminal()
    (test, failure), config, trace = verdict, load_config(options), Trace()
    play = Playthrough(content, template_of(test), failure.seed if failure else seed, trace)

    def commands() -> Iterator[Command]:
        for command in play.commands():
            yield command
            play.hear(session.past[-1].events)

    words = f"It fails at {failure.text}. Found: {failure.found}." if failure else "It passes."
    settings = SessionSettings(config.keymap, trace=lambda: trace_lines(trace.lines, sources))
    session = app.watch_test(play.game, settings, commands(), test.name, words)
    return run_full_screen(session, config, play.game.seed)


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
