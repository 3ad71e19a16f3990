"""Reads config.toml: the theme, the key bindings and the other settings."""

from pathlib import Path
from typing import Any, NamedTuple

from opal.content.parse.encoding import read_text
from opal.core import spelling
from opal.core.english import join_words
from opal.core.errors import OpalError, os_reason
from opal.terminal import keys
from opal.terminal.keys import Key
from opal.terminal.themes import DEFAULT_THEME, THEMES
from opal.ui.keymap import Action, Keymap
from opal.ui.text.low_hp import HOLD_BACK_AT

_MAX_BYTES = 64 * 1024
_SETTINGS = ["theme", "mouse", "ascii", "animation", "low_hp", "keys"]
_KEY_NAMES = {name.lower(): name for name in keys.NAMES} | {" ": keys.SPACE}


class ConfigError(OpalError):
    """config.toml has a mistake."""


class Config(NamedTuple):
    """The settings that config.toml gives, or their defaults."""

    theme: str
    keymap: Keymap
    mouse: bool
    ascii: bool
    low_hp: int  # The percentage of HP at which auto-attack stops.
    animation: bool


def read_config(path: Path) -> Config:
    """Reads the settings, which are the defaults if there is no file. Raises ConfigError."""
    try:
        return _config(_parse(read_text(path, _MAX_BYTES)))
    except (FileNotFoundError, NotADirectoryError):
        return _config({})
    except OSError as error:
        raise ConfigError(f"can't read {path}: {os_reason(error)}") from error
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from error


def _parse(source: str) -> dict[str, Any]:
    import tomllib  # Most players have no config, and needn't wait for this.

    try:
        return tomllib.loads(source)
    except RecursionError:
        raise ValueError("its values are nested too deeply") from None


def _unknown_word(what: str, word: str, valid: list[str]) -> ValueError:
    return ValueError(f"{what}; {spelling.suggestion(word, valid)}")


def _config(table: dict[str, Any]) -> Config:
    if unknown := sorted(table.keys() - set(_SETTINGS)):
        raise _unknown_word(f"{unknown[0]}: no such setting", unknown[0], _SETTINGS)
    theme = str(table.get("theme", DEFAULT_THEME)).lower().replace("color", "colour")
    if theme not in THEMES:
        raise _unknown_word(f"theme: there is no theme {theme}", theme, [*THEMES])
    if not isinstance(table.get("keys", {}), dict):
        raise ValueError('keys: write a table, [keys], with lines such as explore = "o"')
    low_hp = table.get("low_hp", HOLD_BACK_AT)
    if isinstance(low_hp, bool) or not isinstance(low_hp, int) or not 0 <= low_hp < 100:
        wanted = f"a percentage from 0 to 99, such as {HOLD_BACK_AT}"
        raise ValueError(f"low_hp: {low_hp!r} is not {wanted}")
    keymap = Keymap(_bindings(table.get("keys", {})))
    mouse, ascii = _boolean(table, "mouse", default=True), _boolean(table, "ascii", default=False)
    return Config(theme, keymap, mouse, ascii, low_hp, _boolean(table, "animation", default=True))


def _boolean(table: dict[str, Any], name: str, default: bool) -> bool:
    if not isinstance(value := table.get(name, default), bool):
        raise ValueError(f"{name}: write true or false, with no quotes, not {value!r}")
    return value


def _bindings(table: dict[str, Any]) -> dict[Action, list[Key]]:
    rebound: dict[Action, list[Key]] = {}
    owners: dict[Key, str] = {}
    for name, value in table.items():
        action = Action.__members__.get(name.upper().replace("-", "_"))
        if action is None:
            names = [each.name.lower() for each in Action]
            raise _unknown_word(f"keys.{name}: no such action", name, names)
        rebound[action] = [_key(name, v) for v in (value if isinstance(value, list) else [value])]
        for key in rebound[action]:
            if owners.setdefault(key, name) != name:
                raise ValueError(f"keys.{name}: {key} is already given to keys.{owners[key]}")
    return rebound


def _key(name: str, value: object) -> Key:
    word = str(value) if isinstance(value, str | int) else ""
    key = _KEY_NAMES.get(word.lower()) or (word if len(word) == 1 and word.isprintable() else None)
    if key is None:
        advice = f"use one character, or {join_words(keys.NAMES, 'or')}"
        raise ValueError(f"keys.{name}: {value!r} is not a key; {advice}")
    return key
