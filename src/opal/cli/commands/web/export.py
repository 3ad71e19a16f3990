"""`opal export`: a static site that plays a pack."""

import contextlib
from pathlib import Path

from opal import api
from opal.cli.commands.author import check
from opal.cli.commands.web.destination import check_destination, write_site
from opal.cli.commands.web.runtime import NPM_PACKAGES, read_runtime
from opal.cli.commands.web.server import SiteServer
from opal.cli.commands.web.site import build_site
from opal.cli.messages import say
from opal.cli.options import Parser, pack_name, whole_number
from opal.content.pack_paths import DEFAULT_PACK, title_of
from opal.core.errors import OpalError

_DEFAULT_PORT = 8000


def main(arguments: list[str]) -> int:
    parser = Parser.of("export", "cellar -o site --serve")
    help = f"a pack's name, folder, file or zip (default: {DEFAULT_PACK})"
    parser.add_argument("game", nargs="?", type=pack_name, metavar="PACK", help=help)
    help = "a new or empty folder, an earlier export, or a name that ends in .zip"
    parser.add_argument("-o", "--output", metavar="DIR", help=help)
    help = f"copy the runtime from a node_modules with {NPM_PACKAGES} (default: use a CDN)"
    parser.add_argument("--runtime", type=Path, metavar="FOLDER", help=help)
    help = "keep players' games under this name, if the page's address will change, as on itch.io"
    parser.add_argument("--id", default="", metavar="NAME", help=help)
    parser.add_argument("--serve", action="store_true", help="show the site on this machine")
    help = f"with --serve (default: {_DEFAULT_PORT}; 0 takes any that is free)"
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help=help)
    options = parser.parse_args(arguments)
    if options.output == "" or not (options.output or options.serve):
        parser.error("give -o DIR to write the site, or --serve to try it")
    if options.port is not None and not options.serve:
        parser.error("--port needs --serve")

    pack, output = options.game or DEFAULT_PACK, options.output and Path(options.output)
    if output:
        check_destination(output)
    runtime_files = read_runtime(options.runtime) if options.runtime else None
    if check.main([f"--pack={pack}"]):
        raise OpalError("the pack has errors, so nothing is exported. Fix what is listed.")
    files = build_site(api.load_content(pack=pack), options.id, runtime_files)
    with contextlib.ExitStack() as stack:
        server = None
        if options.serve:  # A port that is taken is found before anything is written.
            port = _DEFAULT_PORT if options.port is None else options.port
            server = stack.enter_context(SiteServer(files, title_of(Path(pack)), port))
        if output:
            write_site(files, output)
            say(f"Wrote {output}, of {sum(map(len, files.values())) / 1e6:.1f} MB.")
        if server:
            say(f"Play it at {server.url} (Ctrl-C stops the server)")
            server.serve_forever()
    return 0
