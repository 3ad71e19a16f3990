"""`opal init`: the bundled files, copied for editing."""

from opal.cli.messages import say
from opal.cli.options import Parser
from opal.content.load.pack_files import loose_file_in
from opal.content.pack_paths import data_folder
from opal.content.parse.fields import LOOSE_KINDS
from opal.core.errors import OpalError, os_reason
from opal.storage.files import home, write_atomically


def main(arguments: list[str]) -> int:
    Parser.of("init", "").parse_args(arguments)
    for kind in LOOSE_KINDS:
        if existing := loose_file_in(home(), kind):
            say(f"Kept {existing}, which already exists.")
            continue
        path = home() / kind.file_name
        try:
            write_atomically(path, (data_folder() / kind.file_name).read_bytes())
        except OSError as error:
            advice = "Set OPAL_HOME to a folder that you can write to."
            raise OpalError(f"can't write {path}: {os_reason(error)}. {advice}") from error
        say(f"Wrote {path}")
    say("The game now uses these files. Edit them, and then run: opal check")
    return 0
