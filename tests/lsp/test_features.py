"""The finer points of the language server's features, asked in this process."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.workspace import PositionCodec

from opal.content.load import loader
from opal.content.model.steps import STEPS
from opal.content.model.vocabulary import Ability
from opal.content.pack_paths import basics_folder, bundled_packs
from opal.content.parse.fields import EFFECTS, KINDS, NPCS, OBJECTS, Field
from opal.content.parse.readers import values
from opal.lsp import completion, diagnostics, editor_loader, hover, manual, rename, structure
from opal.lsp.workspace import Workspace
from tests.lsp import packs
from tests.lsp.packs import BASE, FILES, WORLD, applied, covered, position, write
from tests.support.sizes import sampled

HEADER = "OPAL WORLD DESCRIPTION 1\n"


class Desk:
    """A workspace, with the orchard on disk."""

    def __init__(self, folder, encoding="utf-16"):
        self.folder, self.workspace = folder, Workspace(PositionCodec(encoding))

    def open(self, name, text=None):
        path = self.folder / name
        self.workspace.update(path, path.as_uri(), text or path.read_text("utf-8"))
        return self.workspace.open_files[path]

    def at(self, name, marked, text=None):
        source = self.open(name, text)
        cursor = source.cursor_at(position(source.text, marked))
        return self.workspace.pack_of(source.path), source, cursor

    def on_line(self, kind, marked):
        """Puts the cursor in a line of an entry, in a file of the pack that is not yet saved."""
        text = f"{HEADER}BEGIN {kind}\nNAME new one\n{marked.replace('|', '')}\n"
        return self.at("new_desc", f"one\n{marked}", text)

    def offers(self, kind, start):
        return {i.text_edit.new_text for i in completion.complete(*self.on_line(kind, start + "|"))}

    def problems(self):
        found = diagnostics.diagnose(self.workspace).items()
        return {uri.rpartition("/")[2]: [each.message for each in listed] for uri, listed in found}

    def renamed(self, marked, name, text=WORLD):
        _, source, cursor = self.at("world_desc", marked, text)
        changes = rename.rename(self.workspace, source, cursor, name).changes
        texts = FILES | {"world_desc": text, "hive_desc": BASE}
        files = {uri.rpartition("/")[2]: edits for uri, edits in changes.items()}
        return {file: applied(texts[file], edits) for file, edits in files.items()}


@pytest.fixture
def desk(tmp_path, home):
    write(home / "packs", {"hive_desc": BASE})
    return Desk(write(tmp_path / "orchard", FILES))


def long(*case):
    return pytest.param(*case, marks=pytest.mark.long)


@pytest.mark.parametrize(
    ("kind", "start", "some", "none"),
    [
        ("NPC", "HP 3\nON HIT: DIG\n", "SYMB ON END", "HP NAME TYPE"),
        ("NPC", "ON HIT: GIVE 5 ", "stung slowed", "venom swarm GIVE"),
        ("TEST", "PLAY ", "north use", "salve DAMAGE"),
        ("TILE", "ON ", "BUMP TURN acid", "HIT RISE"),
        long("COUNTER", "ON ", "RISE DROP", "HIT"),
        long("NPC", "ON HIT ", "IF BELOW ONCE", "DAMAGE stung"),
        long("NPC", "ON HIT IF ", "stung venom NOT TARGET GOLD", "swarm ONCE"),
        long("NPC", "ON HIT IF venom ", "ABOVE BELOW", "stung"),
        long("NPC", "ON HIT: SUMMON 1 ", "queen drone ANY", "salve RARE"),
        long("NPC", "abil fly, sm", "SMART", "RED"),
        long("NPC", "RRTY ", "NEVER", "NONE"),
        long("NPC", "LIKE ", "queen", "salve"),
        long("NPC", "RESIST ", "acid stung", "venom"),
        long("EFFECT", "DO ", "DAMAGE SELF swarm", "stung IF"),
        long("EFFECT", "DO DAMAGE ", "DAM venom", "acid FOREVER"),
        long("EFFECT", "DO CURSE ", "ARMOR", "RED"),
        long("EFFECT", "AIM BALL 1 ", "THROUGH", "BEAM"),
        long("VAULT", "WHERE a OBJ ", "salve WAND RARE", "queen"),
        long("GAME", "REMOVE NPC ", "drone", "stung"),
        long("GAME", "BASE ", "hive mine", "drone"),
        long("GAME", "LOOKS ", "FLASK", "GOLD"),
        long("TEST", "PLAY throw ", "salve", "queen"),
        long("TEST", "PLAY fire ", "AT", "salve"),
        long("TEST", "EXPECT ", "SOMETIMES DEAD HP stung venom", "north"),
        long("TEST", "EXPECT w HP ", "IS ABOVE", "DEAD"),
        long("TEST", "END\nBEGIN ", "NPC TEST", "NAME"),
    ],
)
def test_what_is_offered(desk, kind, start, some, none):
    offered = desk.offers(kind, start)
    assert set(some.split()) <= offered and offered.isdisjoint(none.split())


@pytest.mark.parametrize("start", sampled(["ON HIT: SAY ", "DESC\nIt is ", "# ON ", "NAME "]))
def test_nothing_is_offered_in_prose(desk, start):
    assert desk.offers("NPC", start) == set()


@pytest.mark.long
def test_a_name_is_offered_in_quotes_where_it_needs_them(desk):
    desk.open("world_desc", WORLD.replace("NAME venom", "NAME green venom"))
    assert '"green venom"' in desk.offers("EFFECT", "DO HEAL ")
    assert "green venom" in desk.offers("EFFECT", "DO ADD 1 ")
    assert 'venom"' in desk.offers("EFFECT", 'DO HEAL "green v')


def test_an_empty_file_is_offered_a_header_and_a_loose_one_its_own_kind(desk):
    assert HEADER.strip() in [i.label for i in completion.complete(*desk.at("a_desc", "O|", "O"))]
    offered = completion.complete(*desk.at("npc_desc", "1\n|\n"))
    assert [each.label for each in offered] == ["BEGIN NPC"]


def test_a_new_field_needs_nothing_in_the_server(desk, monkeypatch):
    hue = Field("hue", values.one_of("hue", ["RED", "PINK"]), "RED")
    monkeypatch.setitem(OBJECTS.fields, "HUE", hue)
    at = desk.at("new_desc", "HUE |", f"{HEADER}BEGIN OBJ\nHUE \n")
    assert [each.label for each in completion.complete(*at)] == ["PINK", "RED"]


@pytest.mark.parametrize(
    ("kind", "marked", "opening"),
    [
        ("NPC", "ON |SHOT: DIG", "SHOT\n\nIt lands a shot"),
        ("TILE", "BLOCKS |SHOT", "BLOCKS words +\n\nAny of WALK"),
        long("EFFECT", "AIM |SHOT", "SHOT\n\nThe first actor"),
        long("TILE", "ON |DIG: DIG", "DIG\n\nA DIG step falls on it."),
        long("TILE", "ON DIG: |DIG", "DIG\n\nClears the rock"),
        long("COUNTER", "ON |DROP 3: DIG", "DROP numbers"),
        long("NPC", "ON HIT: |DROP ANY", "DROP object"),
        long("NPC", "ON HIT: ADD 1 |GOLD", "GOLD\n\nThe player's gold."),
        long("NPC", "ON HIT: DROP |ANY", "DROP object"),
        long("NPC", "ON HIT: HEAL |DAM", "A number is dice"),
        long("NPC", "|ON HIT: DIG", "ON trigger +\n\nSee TRIGGERS.\n\nON event"),
        long("OBJ", "ART |TRUE", "ART truth"),
        long("TEST", "EXPECT w |DEAD", "DEAD\n\n"),
        long("NPC", "ABIL |SLEEP", "SLEEP\n\nStarts asleep"),
        long("NPC", "EFFECT |SLEEP", "SLEEP (effect, basics"),
        long("NPC", "|color RED", "COLOR\n\nOne or more of BLACK"),
        long("NPC", "RESIST |acid", "acid (element)\n\nIt is dealt by paper wasp."),
    ],
)
def test_hover_gives_the_sense_that_the_place_has(desk, kind, marked, opening):
    assert hover.hover(*desk.on_line(kind, marked)).contents.value.startswith(opening)


def test_the_manual_gives_plain_text_for_every_field_step_and_ability():
    texts = {(k.key, key): manual.about_field(k, key) for k in KINDS for key in k.fields}
    texts |= {("DO", verb): manual.about_word(verb, EFFECTS, "DO", STEPS, "") for verb in STEPS}
    texts |= {
        ("ABIL", each): manual.about_word(each, NPCS, "ABIL", Ability, "") for each in Ability
    }
    assert [key for key, text in texts.items() if key[1] not in text.partition("\n")[0]] == []
    assert [text for text in texts.values() if "\\f" in text or "\\-" in text] == []


@pytest.mark.parametrize(
    "words",
    sampled(
        [
            ("2 paper wasp", "2 papr wasp"),
            ("COST 1", "CSOT 1"),
            ("BEGIN COUNTER", "BEGIN CONTER"),
            ("BASE hive", "BASE hyve"),
            ("PLAY use", "PLAY ues"),
            ("NOT stung", "NOT stugn"),
        ]
    ),
)
def test_a_quick_fix_mends_the_line(desk, words):
    right, wrong = words
    source = desk.open("world_desc", WORLD.replace(right, wrong))
    here = position(source.text, f"|{wrong}")
    (fix,) = diagnostics.quick_fixes(desk.workspace, source, types.Range(here, here))
    assert applied(source.text, *fix.edit.changes.values()) == WORLD


@pytest.mark.parametrize("codec", sampled(["utf-8", "utf-16-le", "utf-32-le"]))
@pytest.mark.parametrize("line_end", sampled(["\r\n", "\n", "\r", "\r\r\n", "\u2028"]))
def test_columns_are_right_past_any_character(tmp_path, codec, line_end):
    lines = ["\ufeffOPAL WORLD DESCRIPTION 7", "\f", "BEGIN STATUS", "NAME 蜂🐝e\u0301\u200b"]
    desk = Desk(tmp_path, codec.removesuffix("-le"))
    for wrong in ("7", "slwoed"):
        text = line_end.join(lines)
        source = desk.open("bee_desc", text)
        (problem,) = (each for each in diagnostics.diagnose(desk.workspace).popitem()[1])
        assert covered(text, problem.range, codec) == wrong
        cursor = source.cursor_at(problem.range.start)
        assert source.line(cursor.line).text[cursor.column - 1 :] == wrong
        lines[0] = lines[0].replace("7", "1")
        lines += ["\tON\tTURN\u00ad IF 蜂🐝e\u0301:\u3000CURE slwoed", "END"]


def test_rename_reaches_a_base_of_ones_own_and_its_tests(desk):
    texts = desk.renamed("NOT |stung", "sore")
    assert texts["hive_desc"] == BASE.replace("stung", "sore")
    assert texts["npc_desc"] == packs.NPCS.replace("IF stung", "IF sore")


@pytest.mark.long
def test_rename_in_a_base_reaches_a_mod_that_is_open(desk, home):
    desk.open("obj_desc")
    _, source, cursor = desk.at(home / "packs/hive_desc", "NAME |drone")
    changes = rename.rename(desk.workspace, source, cursor, "bee").changes
    assert {uri.rpartition("/")[2] for uri in changes} == {"hive_desc", "npc_desc"}


@pytest.mark.long
def test_the_basics_have_no_problems_when_a_definition_leads_there():
    desk = Desk(basics_folder())
    pack, source, cursor = desk.at("world_desc", "NAME |slowed")
    assert desk.problems() == {} and hover.hover(pack, source, cursor)


@pytest.mark.long
def test_a_pool_is_completed_explained_and_renamed(desk):
    pool = "BEGIN EFFECT\nNAME nap\nPOOL boons\nDO HEAL 1\nEND\n"
    text = f"{WORLD}{pool}BEGIN STATUS\nNAME lucky\nON START: CHOOSE FROM boons\nEND\n"
    place = desk.at("world_desc", "FROM |boons", text)
    assert "boons" in {each.label for each in completion.complete(*place)}
    assert hover.hover(*place).contents.value == "boons (pool)\n\nIt holds nap."
    renamed = desk.renamed("FROM |boons", "small mercies", text)
    assert renamed == {"world_desc": text.replace("boons", "small mercies")}
    assert {"FROM", "nap"} <= desk.offers("NPC", "ON HIT: CHOOSE 2 ")
    assert {"AS", "IF", "NOT"} <= desk.offers("EFFECT", "ONLY ")


def test_rename_adds_quotes_and_takes_them_off(desk):
    (text,) = desk.renamed("1 |venom", "green bile").values()
    assert text == WORLD.replace("HEAL venom", 'HEAL "green bile"').replace("venom", "green bile")
    assert desk.renamed("1 |green", "venom", text) == {"world_desc": WORLD}


@pytest.mark.parametrize(
    ("marked", "name", "change", "reason"),
    [
        ("NAME |swarm", "vanish", ("GIVE 5 stung", "VANISH"), "world_desc:28 would be misread"),
        ("1 |venom", "bile", ("HEAL venom", "HEAL venom 5"), "First mend .*desc:18"),
        long("2 |paper", "Queen", ("", ""), "Queen is taken, at .*npc_desc:12"),
        long("2 |paper", " ", ("", ""), "empty"),
        long("1 |venom", "\0", ("", ""), "not text"),
        long("2 |paper", "bee", ("BASE hive", "BASE lost"), "First mend world_desc"),
        long("|COST", "bee", ("", ""), "no name here"),
    ],
)
def test_rename_refuses_what_would_change_the_game(desk, marked, name, change, reason):
    with pytest.raises(rename.RenameError, match=reason):
        desk.renamed(marked, name, WORLD.replace(*change))


def test_a_base_in_a_zip_has_its_problems_shown_and_is_never_edited(desk, home):
    (home / "packs/hive_desc").unlink()
    with zipfile.ZipFile(home / "packs/hive.zip", "w") as archive:
        archive.writestr("hive_desc", BASE.replace("HP 3", "HP 3\nHP 3"))
    with pytest.raises(rename.RenameError, match="zip"):
        desk.renamed("NOT |stung", "sore")
    assert desk.problems()["world_desc"][0].startswith("hive_desc:19: HP is given twice")


def test_a_key_has_only_its_own_file_parsed(desk, monkeypatch):
    desk.open("npc_desc")
    desk.problems()
    parsed, parse, read_tests = [], editor_loader.parse_document, editor_loader.read_tests
    monkeypatch.setattr(loader, "load_document", None)

    def noting(data, path, **options):
        parsed.append(Path(path).name)
        return parse(data, path, **options)

    def noting_tests(documents, own):
        parsed.extend(each.path for each in documents if each.test_blocks)
        return read_tests(documents, own)

    monkeypatch.setattr(editor_loader, "parse_document", noting)
    monkeypatch.setattr(editor_loader, "read_tests", noting_tests)
    desk.open("npc_desc", packs.NPCS + "END\n")
    assert desk.problems() == {"npc_desc": ["this END has no BEGIN; delete it"]}
    assert parsed == ["npc_desc"]


def test_a_test_keeps_its_mistake_while_another_file_is_typed_in(desk):
    write(desk.folder, {"world_desc": WORLD.replace("PLAY use", "PLAY ues")})
    for more in ("", "#", "# a"):
        desk.open("npc_desc", packs.NPCS + more)
        assert desk.problems() == {"world_desc": ["unknown command ues; did you mean use?"]}


def test_one_file_packs_may_share_a_folder(tmp_path):
    desk = Desk(write(tmp_path / "games", {"a_desc": BASE, "b_desc": BASE, "c.txt": BASE}))
    for name in ("a_desc", "c.txt"):
        pack = desk.workspace.pack_of(desk.open(name).path)
        assert [Path(each.path).name for each in pack.result.top_documents] == [name]


@pytest.mark.long
def test_loose_files_are_checked_together_over_the_pack_that_they_name(desk, home):
    npcs = "OPAL NPC DESCRIPTION 1\nWORLD hive\nBEGIN NPC\nNAME bee\nLIKE drone\nABIL BOSS\n"
    npcs += "ON DEATH: DROP salve\nEND\n"
    desk = Desk(write(home, {"npc_desc": npcs, "obj_desc": packs.OBJECTS}))
    pack, source, cursor = desk.at("npc_desc", "DROP |salve")
    (given,) = pack.definitions_of(pack.occurrence_at(source, cursor))
    assert given.path == str(home / "obj_desc") and pack.result.content.game.name == "The Hive"


@pytest.mark.long
def test_the_problems_are_those_of_opal_check(desk, run):
    for name, text in FILES.items():
        write(desk.folder, {name: text.replace("ON H", "ON X").replace("ION 1", "ION 1\nhm")})
    desk.open("obj_desc")
    files = json.loads(run("check", desk.folder, "--json")[1])["files"]
    checked = {Path(f["path"]).name: [p["message"] for p in f["problems"]] for f in files}
    assert desk.problems() == checked and all(checked.values())


@pytest.mark.long
@pytest.mark.parametrize("name", ["mine", "thaw", "yendor"])
def test_every_name_of_a_bundled_pack_is_placed_defined_and_explained(name):
    desk = Desk(bundled_packs()[name])
    pack = desk.workspace.pack_of(desk.open("world_desc").path)
    assert desk.problems() == {}
    assert [o.span for o in pack.occurrences if o.span.text.casefold() != o.key[1]] == []
    for document in pack.result.top_documents:
        source = pack.source(document.path)
        assert structure.semantic_tokens(pack, source).data
        for each in {each.key: each for each in pack.occurrences_in(source)}.values():
            cursor = source.cursor_at(source.range_of(each.span).start)
            about = hover.hover(pack, source, cursor).contents.value
            assert about.casefold().startswith(each.key[1])


def test_without_its_extra_the_command_says_how_to_install_that(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    status, output, errors = run("lsp")
    assert (status, output) == (1, "") and "needs pygls" in errors and '".[lsp]"' in errors


@pytest.mark.long
def test_no_other_command_imports_the_server():
    script = "import sys, opal.cli; opal.cli.main(['list', 'game']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "opal.cli" in modules and {"pygls", "opal.lsp"}.isdisjoint(modules)
