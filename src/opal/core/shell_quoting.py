"""Commands that a message suggests, written so that they can be pasted into the user's shell."""

import re
import shlex
import sys

_PLAIN_IN_CMD = re.compile(r"[\w+:./\\~-]+")
_BACKSLASHES_BEFORE_QUOTE = re.compile(r'\\+(?="|\Z)')


def command_line(*words: object) -> str:
    """Joins words into a command, quoted for cmd.exe on Windows and for sh elsewhere."""
    quote = _quote_for_cmd if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_cmd(word: str) -> str:
    # `subprocess.list2cmdline` won't do: it leaves bare the & | < > ^ that cmd.exe acts on.
    if _PLAIN_IN_CMD.fullmatch(word):
        return word
    # cmd.exe expands %NAME% even inside quotes, and reads the escape ^ only outside them.
    return "^%".join(part and _in_quotes(part) for part in word.split("%")) or '""'


def _in_quotes(text: str) -> str:
    escaped = _BACKSLASHES_BEFORE_QUOTE.sub(r"\g<0>\g<0>", text).replace('"', '""')
    return f'"{escaped}"'
