"""Speaks the Language Server Protocol, and hands each request to the module that answers it."""

import asyncio
import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from opal.core.version import __version__
from opal.lsp import completion, diagnostics, hover, rename, structure
from opal.lsp.editor_loader import real_path
from opal.lsp.source_file import Cursor, SourceFile
from opal.lsp.workspace import Pack, Workspace

_PAUSE = 0.01  # Seconds after a change, in which those that have queued up meanwhile are taken.
_AtCursor = (
    types.CompletionParams
    | types.DefinitionParams
    | types.HoverParams
    | types.PrepareRenameParams
    | types.ReferenceParams
    | types.RenameParams
)


class Server(LanguageServer):
    """Keeps the workspace in step with the editor, and sends the problems that follow."""

    def __init__(self) -> None:
        # Whole texts, since pygls applies a partial change wrongly below a form feed.
        super().__init__("opal", __version__, types.TextDocumentSyncKind.Full)
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._changed: dict[str, int] = {}  # The version of each file that awaits its problems.
        self._timer: asyncio.TimerHandle | None = None

    @cached_property
    def files(self) -> Workspace:
        return Workspace(self.workspace.position_codec)

    def source(self, uri: str) -> SourceFile:
        """Returns an open file."""
        if not (source := self.files.open_files.get(_path_of(uri))):
            raise JsonRpcException(f"{uri} is not open.", types.LSPErrorCodes.RequestFailed)
        return source

    def at(self, params: _AtCursor) -> tuple[Pack, SourceFile, Cursor]:
        """Returns the pack, the file and the place that a request is about."""
        source = self.source(params.text_document.uri)
        return self.files.pack_of(source.path), source, source.cursor_at(params.position)

    def take_text(self, uri: str, version: int) -> None:
        """Takes a file's new text, which pygls has stored."""
        self.files.update(_path_of(uri), uri, self.workspace.get_text_document(uri).source)
        self._changed[uri] = version
        self.publish_soon()

    def publish_soon(self) -> None:
        """Sends the problems after a pause, so that a burst of keys costs one check."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE, self._publish)

    def _publish(self) -> None:
        found = diagnostics.diagnose(self.files)
        for uri in {**self._published, **found, **self._changed}:
            listed, version = found.get(uri, []), self._changed.pop(uri, None)
            if version is not None or listed != self._published.get(uri, []):
                params = types.PublishDiagnosticsParams(uri, listed, version)
                self.text_document_publish_diagnostics(params)
        self._published = found


def _path_of(uri: str) -> Path:
    """Returns a file's real path. A buffer that has no file gets one in no folder."""
    return real_path(to_fs_path(uri) or f"/{uri}/untitled")


_server = Server()


def serve() -> None:
    """Answers an editor on standard input and output, until it leaves."""
    _server.start_io()


@_server.feature(types.INITIALIZED)
def _watch_files(server: Server, _: types.InitializedParams) -> None:
    """Asks to hear of files that change on disk, as they do when git checks out a branch."""
    wanted = server.client_capabilities.workspace
    if wanted and (watching := wanted.did_change_watched_files) and watching.dynamic_registration:
        watchers = [types.FileSystemWatcher(glob) for glob in ("**/*_desc", "**/*_desc.txt")]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = types.Registration("opal", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watch]))


@_server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    server.take_text(params.text_document.uri, params.text_document.version)


@_server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    server.take_text(params.text_document.uri, params.text_document.version)


@_server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.files.close(_path_of(params.text_document.uri))
    server.publish_soon()


@_server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@_server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _read_disk_again(server: Server, _: object) -> None:
    server.files.forget_packs()
    server.publish_soon()


@_server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _quick_fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    source = server.source(params.text_document.uri)
    return diagnostics.quick_fixes(server.files, source, params.range)


@_server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([" "]))
def _complete(server: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    return completion.complete(*server.at(params))


@_server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    return hover.hover(*server.at(params))


@_server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(server: Server, params: types.DefinitionParams) -> list[types.Location]:
    pack, source, cursor = server.at(params)
    use = pack.occurrence_at(source, cursor)
    given = pack.definitions_of(use) if use else []
    places = [(each.path, each.span) for each in given] or pack.base_at(source, cursor)
    return server.files.locations(pack, places)


@_server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(server: Server, params: types.ReferenceParams) -> list[types.Location]:
    _, source, cursor = server.at(params)
    pack = server.files.pack_of(server.files.highest_over(source.path))
    use = pack.occurrence_at(source, cursor)
    found = pack.occurrences_of(use.key) if use else []
    if not params.context.include_declaration:
        found = [each for each in found if not each.is_definition]
    return server.files.locations(pack, [(each.path, each.span) for each in found])


@contextlib.contextmanager
def _refusals() -> Iterator[None]:
    """Has the editor show why a name can't be changed."""
    try:
        yield
    except rename.RenameError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None


@_server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.Range:
    pack, source, cursor = server.at(params)
    with _refusals():
        return source.range_of(rename.renamable_at(pack, source, cursor).span)


@_server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit:
    server.files.forget_packs()  # An edit to a file that has since changed on disk would spoil it.
    _, source, cursor = server.at(params)
    with _refusals():
        return rename.rename(server.files, source, cursor, params.new_name)


@_server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(server: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return structure.outline(server.source(params.text_document.uri))


@_server.feature(
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
    types.SemanticTokensLegend([each.value for each in structure.TOKEN_TYPES], []),
)
def _semantic_tokens(server: Server, params: types.SemanticTokensParams) -> types.SemanticTokens:
    source = server.source(params.text_document.uri)
    return structure.semantic_tokens(server.files.pack_of(source.path), source)
