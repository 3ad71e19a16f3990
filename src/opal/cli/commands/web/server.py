"""Serves a site on loopback, for its author to try."""

import mimetypes
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from opal.core.errors import OpalError, os_reason

_HOST = "127.0.0.1"


class SiteServer(ThreadingHTTPServer):
    """Serves some files under a folder's name, since a page's storage goes by its folder."""

    def __init__(self, files: Mapping[str, bytes], name: str, port: int) -> None:
        self.files = files
        self.folder = f"/{quote(name.strip('.') or 'game', safe='')}/"
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            reason = os_reason(error)
            raise OpalError(f"can't serve on port {port}: {reason}. Try another --port.") from error

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.server_port}{self.folder}"

    def handle_error(self, request: object, client_address: object) -> None:
        """Ignores a browser that leaves in the middle of a download."""


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        path, mark, query = self.path.partition("?")
        name = path.removeprefix(self.server.folder) or "index.html"
        if path == "/":
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.server.folder + mark + query)
            self.end_headers()
        elif data := self.server.files.get(name):
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", _content_type(name))
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *arguments: object) -> None:
        """Keeps the terminal clear of requests."""


def _content_type(name: str) -> str:
    if name.endswith(".js"):  # Windows may call it plain text, which no browser will run.
        return "text/javascript"
    return mimetypes.guess_type(name)[0] or "application/octet-stream"
