"""Finds what keeps a TEST from being run."""

from opal.content.check import entries, names, pools, steps, tiles_and_vaults
from opal.content.check.error_cascade import Orphans
from opal.content.link.layers import LayerStack
from opal.content.model.pack_tests import Do, Expect, Fact, PackTest, Play, ScriptLine
from opal.content.model.vault_map import START
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, OBJECTS, SCRIPT
from opal.content.problems import Span


def check_test(entry: Entry, stack: LayerStack) -> None:
    """Refuses a test that names what the game or its own map lacks, or that expects nothing."""
    test = entry.template
    names.check_references(entry, stack, Orphans(stack))
    pools.check_draws([entry], stack)
    if not isinstance(test, PackTest):
        return
    symbols = set("".join(test.rows))
    if START not in symbols:
        entry.refuse(entry.spans["MAP"], f"this MAP has no player; draw one as {START}")
    tiles_and_vaults.check_map(entry, test.rows, test.legend)
    entries.check_kit(entry, stack)
    if not any(isinstance(line, Expect) for line in test.script):
        entry.refuse(entry.spans["NAME"], "this test expects nothing; add, say, EXPECT NOT DEAD")
    for key, value, span in entry.lines:
        if entry.kind.fields[key].attribute == SCRIPT:
            _check_line(entry, value[0], span, symbols, stack)


def _check_line(
    entry: Entry, line: ScriptLine, span: Span, symbols: set[str], stack: LayerStack
) -> None:
    if isinstance(line, Expect):
        used = [line.symbol, line.name if line.fact is Fact.AT else ""]
    else:
        used = [line.at]
    for symbol in set(used) - symbols - {""}:
        start = f" {span.text} ".index(f" {symbol} ")
        entry.refuse(
            span.part(start, start + 1), f"the MAP has no {symbol}; use one of its symbols"
        )
    match line:
        case Do(step, at) if error := steps.error_in_lone_step(step, at not in ("", START)):
            entry.refuse(span, error)
        case Play("CHOOSE", name=name) if not (
            stack.find(EFFECTS, name) or stack.find(OBJECTS, name)
        ):
            entry.refuse(span, f"no effect or object is named {name}; name an option")
        case Expect(Fact.WON | Fact.SAID, symbol=symbol) if symbol:
            entry.refuse(span, f"{line.fact} is about the whole game; delete the symbol")
