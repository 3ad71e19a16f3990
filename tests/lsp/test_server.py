"""Each feature of `opal lsp`, asked of the real program by pytest-lsp, which poses as Neovim."""

import asyncio
import itertools
import os
import random
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

from opal.content.pack_paths import basics_folder, data_folder
from tests.lsp.packs import BASE, FILES, NPCS, OBJECTS, WORLD, applied, covered, position, write
from tests.support.sizes import sampled

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Editor:
    """Has the files of one pack, and types into them without saving."""

    def __init__(self, client, folder):
        self.client, self.folder, self.texts = client, folder, {}
        self._versions = itertools.count(1)

    def file(self, name):
        return types.TextDocumentIdentifier((self.folder / name).as_uri())

    async def type(self, name, text):
        """Opens a file or changes it, and waits for its problems."""
        uri, version = self.file(name).uri, next(self._versions)
        if name in self.texts:
            file = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))
        else:
            item = types.TextDocumentItem(uri, "opal", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        self.client.diagnostics.pop(uri, None)
        await self.until(lambda: uri in self.client.diagnostics)
        await self.outline(name)  # By its answer, the problems of the other files have come too.
        return self.client.diagnostics[uri]

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await asyncio.sleep(0.005)

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.file(name)))

    def problems(self, name):
        return [each.message for each in self.client.diagnostics.get(self.file(name).uri, ())]

    def _at(self, name, place):
        where = position(self.texts[name], place) if isinstance(place, str) else place
        return {"text_document": self.file(name), "position": where}

    async def complete(self, *at):
        params = types.CompletionParams(**self._at(*at))
        return {i.label: i for i in await self.client.text_document_completion_async(params)}

    async def hover(self, *at):
        found = await self.client.text_document_hover_async(types.HoverParams(**self._at(*at)))
        return found and found.contents.value

    async def definition(self, *at):
        params = types.DefinitionParams(**self._at(*at))
        return self._lines(await self.client.text_document_definition_async(params))

    async def references(self, *at, declaration=False):
        context = types.ReferenceContext(declaration)
        params = types.ReferenceParams(context, **self._at(*at))
        return self._lines(await self.client.text_document_references_async(params))

    def _lines(self, locations):
        """Returns the name of each place's file, and its line with the place in brackets."""
        found = []
        for each in locations:
            path, (start, end) = Path(to_fs_path(each.uri)), (each.range.start, each.range.end)
            text = self.texts.get(path.name) if path.parent == self.folder else None
            line = (text or path.read_text("utf-8")).splitlines()[start.line]
            start, end = start.character, end.character
            found.append((path.name, f"{line[:start]}[{line[start:end]}]{line[end:]}"))
        return found

    async def prepare_rename(self, *at):
        params = types.PrepareRenameParams(**self._at(*at))
        return await self.client.text_document_prepare_rename_async(params)

    async def rename(self, *at, to):
        params = types.RenameParams(new_name=to, **self._at(*at))
        changes = (await self.client.text_document_rename_async(params)).changes
        return {Path(to_fs_path(uri)).name: edits for uri, edits in changes.items()}

    async def fixes(self, name, place):
        params = types.CodeActionParams(self.file(name), place, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def outline(self, name):
        params = types.DocumentSymbolParams(self.file(name))
        return await self.client.text_document_document_symbol_async(params)

    async def tokens(self, name):
        """Returns the text and the type of each token, and holds that none overlaps another."""
        params = types.SemanticTokensParams(self.file(name))
        data = (await self.client.text_document_semantic_tokens_full_async(params)).data
        found, start, last = [], types.Position(0, 0), 0
        for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
            assert down > 0 or across >= last
            start = types.Position(start.line + down, across + (0 if down else start.character))
            place = types.Range(start, types.Position(start.line, start.character + length))
            found.append((covered(self.texts[name], place), self.client.legend[kind]))
            last = length
        return found


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(tmp_path_factory):
    home = tmp_path_factory.mktemp("editor's home")
    write(home / "packs", {"hive_desc": BASE})
    environment = os.environ | {"OPAL_HOME": str(home)}
    command = [sys.executable, "-m", "opal", "lsp"]
    client = await ClientServerConfig(command, server_env=environment).start()
    client.registered = []

    @client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        client.registered.extend(each.method for each in params.registrations)

    capabilities = client_capabilities("neovim")
    capabilities.general.position_encodings = [types.PositionEncodingKind.Utf16]
    capabilities.workspace.did_change_watched_files.dynamic_registration = True
    answer = await client.initialize_session(types.InitializeParams(capabilities))
    client.legend = answer.capabilities.semantic_tokens_provider.legend.token_types
    yield client
    await client.shutdown_session()
    await client.stop()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, tmp_path):
    editor = Editor(client, write(tmp_path / "the orchard", FILES))
    yield editor
    for name in [*editor.texts]:
        editor.close(name)
    assert client.messages == []  # pygls shows one for a failure outside any request.


async def test_problems_follow_the_unsaved_text_in_every_file(editor):
    assert [*await editor.type("npc_desc", NPCS)] == []
    await editor.type("npc_desc", NPCS.replace("NAME paper wasp", "NAME paper wisp"))
    unknown = "unknown NPC paper wasp; did you mean paper wisp?"
    assert editor.problems("npc_desc") == editor.problems("world_desc") * 2 == [unknown] * 2
    editor.close("npc_desc")
    await editor.until(lambda: not editor.problems("world_desc"))


async def test_a_change_on_disk_is_noticed(editor, client):
    await editor.type("world_desc", WORLD)
    write(editor.folder, {"obj_desc": OBJECTS.replace("salve", "salvo")})
    assert client.registered == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    event = types.FileEvent(editor.file("obj_desc").uri, types.FileChangeType.Changed)
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.until(lambda: editor.problems("world_desc"))
    assert editor.problems("world_desc") == ["unknown object salve; did you mean salvo?"] * 2


async def test_did_you_mean_is_a_quick_fix(editor):
    text = NPCS.replace("DAMAGE", "DAMGE")
    problem, *_ = await editor.type("npc_desc", text)
    (fix,) = await editor.fixes("npc_desc", problem.range)
    assert fix.title == "Change DAMGE to DAMAGE"
    assert applied(text, *fix.edit.changes.values()) == NPCS


async def test_completion_fits_the_place(editor):
    await editor.type("npc_desc", NPCS)
    offered = await editor.complete("npc_desc", "GROUP 2 paper w|asp")
    assert [*offered] == ["paper wasp"] and offered["paper wasp"].text_edit.new_text == "wasp"
    offered = await editor.complete("npc_desc", "ON |acid")
    assert {"HIT", "acid"} < offered.keys() and "lands a blow" in offered["HIT"].documentation


async def test_hover_gives_the_manual_for_a_word_and_english_for_a_name(editor):
    await editor.type("npc_desc", NPCS)
    assert (await editor.hover("npc_desc", "BO|SS")).startswith("BOSS\n\nKilling it wins.")
    heading, description, english = (await editor.hover("npc_desc", "IF st|ung")).split("\n\n")
    assert heading == f"stung (status, {Path('packs', 'hive_desc')}:7)"
    assert description == "It throbs." and "speed" in english.lower()


async def test_definitions_lie_in_other_files_and_in_bases_even_past_errors(editor):
    await editor.type("npc_desc", NPCS.replace("END\n", "SPEED fast\n"))
    assert await editor.definition("npc_desc", "|swarm") == [("world_desc", "NAME [swarm]")]
    assert await editor.definition("npc_desc", "LIKE |drone") == [("hive_desc", "NAME [drone]")]
    assert await editor.definition("npc_desc", "HE|AL") == [("world_desc", "NAME [HEAL]")]
    await editor.type("world_desc", WORLD)
    assert await editor.definition("world_desc", "BASE h|ive") == [("hive_desc", "[BEGIN GAME]")]


async def test_references_are_names_and_never_prose(editor):
    await editor.type("npc_desc", NPCS)
    assert sorted(await editor.references("npc_desc", "IF |stung", declaration=True)) == [
        ("hive_desc", "EXPECT SOMETIMES [stung]"),
        ("hive_desc", "NAME [stung]"),
        ("hive_desc", "ON HIT: GIVE 2 [stung]"),
        ("npc_desc", "ON HURT IF [stung]: SAY She is stung."),
        ("obj_desc", "ON THROW: CURE [stung]"),
        ("world_desc", "DO GIVE 5 [stung]"),
        ("world_desc", "EXPECT NOT [stung]"),
    ]
    answers = await editor.references("npc_desc", "1d4 |acid")
    assert answers == [("npc_desc", "ON [acid]: SAY The acid hisses.")]


async def test_rename_crosses_files_and_quotes_only_where_it_must(editor):
    await editor.type("npc_desc", NPCS)
    assert covered(NPCS, await editor.prepare_rename("npc_desc", "2 pa|per")) == "paper wasp"
    edits = await editor.rename("npc_desc", "2 pa|per", to="bee or wasp")
    assert applied(NPCS, edits.pop("npc_desc")) == NPCS.replace("paper wasp", "bee or wasp")
    expected = WORLD.replace("NPC paper wasp", 'NPC "bee or wasp"').replace("paper", "bee or")
    assert applied(WORLD, edits.pop("world_desc")) == expected and not edits


async def test_rename_never_edits_what_comes_with_opal(editor):
    await editor.type("npc_desc", NPCS)
    for refused in (
        editor.prepare_rename("npc_desc", "HE|AL"),
        editor.rename("npc_desc", "HE|AL", to="mend"),
    ):
        with pytest.raises(JsonRpcException, match=f"{basics_folder().name}.*comes with opal"):
            await refused


async def test_the_outline_lists_entries_and_tests(editor):
    await editor.type("world_desc", WORLD)
    symbols = await editor.outline("world_desc")
    titles = ["GAME The Orchard", "COUNTER venom", "EFFECT swarm", "TEST the salve cures"]
    assert [each.name for each in symbols] == titles
    assert covered(WORLD, symbols[1].selection_range) == "venom"
    assert covered(WORLD, symbols[1].range) == "BEGIN COUNTER\nNAME venom\nSTART 5\nEND"


async def test_tokens_tell_words_from_names_and_prose_past_an_astral_character(editor):
    line = "ON HIT 5% IF 🐝: SAY DIG in\r\nDESC\r\n# no remark\r\n.\r\n# a remark\r\n"
    await editor.type("bee_desc", f"\ufeffOPAL NPC DESCRIPTION 1\r\nBEGIN NPC\r\n\t{line}END")
    assert await editor.tokens("bee_desc") == [
        *[("OPAL NPC DESCRIPTION 1", "keyword"), ("BEGIN NPC", "keyword"), ("ON", "property")],
        *[("HIT", "keyword"), ("5%", "number"), ("IF", "keyword"), ("🐝", "function")],
        *[("SAY", "keyword"), ("DIG", "string"), ("in", "string"), ("DESC", "property")],
        *[("# no remark", "string"), (".", "property"), ("# a remark", "comment")],
        ("END", "keyword"),
    ]


def spoiled(text, rng):
    """Cuts a text short, or shuffles some of its lines or words, or cuts some lines short."""
    lines = text.split("\n")
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(lines))
        match rng.randrange(5):
            case 0:
                lines[at:] = [lines[at][: rng.randint(0, len(lines[at]))]]
            case 1:
                lines[at] = lines[at][: rng.randint(0, len(lines[at]))]
            case 2:
                lines[at : at + 12] = rng.sample(lines[at : at + 12], len(lines[at : at + 12]))
            case 3:
                lines[at] = " ".join(rng.sample(words := lines[at].split(" "), len(words)))
            case 4:
                cut = rng.randint(0, len(lines[at]))
                mark = rng.choice('"“:,#\0\t\r\f\u200b\u2028İß🐝')
                lines[at] = lines[at][:cut] + mark + lines[at][cut:]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", sampled(range(30)))
async def test_truncated_and_shuffled_packs_always_get_an_answer(editor, seed):
    rng, files = random.Random(seed), FILES
    if seed % 10 == 9:
        files = {path.name: path.read_text("utf-8") for path in (data_folder() / "thaw").iterdir()}
    for name in rng.sample(sorted(files), 2):
        text = spoiled(files[name], rng)
        for problem in (await editor.type(name, text))[:3]:
            covered(text, problem.range)  # It lies in the text, and splits no character.
            await editor.fixes(name, problem.range)
        await editor.tokens(name)
        for _ in range(3):
            at = name, types.Position(rng.randint(0, text.count("\n") + 1), rng.randrange(20))
            await editor.complete(*at)
            await editor.hover(*at)
            params = editor._at(*at)
            await editor.client.text_document_definition_async(types.DefinitionParams(**params))
            try:
                await editor.rename(*at, to=rng.choice(["x", "a, b", '"', "DIG", "5%", "in or"]))
            except JsonRpcException as error:
                assert error.code == types.LSPErrorCodes.RequestFailed, error
    if files is FILES:
        for name in [*editor.texts]:
            await editor.type(name, FILES[name])
        assert [editor.problems(name) for name in FILES] == [[], [], []]
