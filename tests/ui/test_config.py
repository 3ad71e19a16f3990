"""Reading config.toml."""

import pytest

from opal.ui.config import ConfigError, read_config
from opal.ui.keymap import Action


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('them = "dark"', "them: no such setting; did you mean theme?"),
        ('theme = "drak"', "theme: there is no theme drak; did you mean dark?"),
        ('[keys]\nexplor = "z"', "keys.explor: no such action; did you mean explore?"),
        ('[keys]\nrest = "F13"', "keys.rest: 'F13' is not a key"),
        ('[keys]\nrest = "z"\nfire = "z"', "keys.fire: z is already given to keys.rest"),
        ('animation = "off"', "animation: write true or false"),
        ("keys = 3", "keys: write a table"),
        ("theme = dark", "line 1"),
    ],
)
def test_a_mistake_in_the_config_is_named(tmp_path, text, complaint):
    (tmp_path / "config.toml").write_text(text + "\n")
    with pytest.raises(ConfigError) as caught:
        read_config(tmp_path / "config.toml")
    assert complaint in str(caught.value)


def test_a_config_as_notepad_saves_it(tmp_path):
    (tmp_path / "config.toml").write_text('theme = "Color-blind"\r\n[keys]\r\nup = "tab"', "utf-16")
    config = read_config(tmp_path / "config.toml")
    assert (config.theme, config.keymap.keys(Action.UP)) == ("colour-blind", ["Tab"])


@pytest.mark.parametrize("line", ['mouse = "no"', "ascii = 1", "low_hp = 100", "low_hp = true"])
def test_a_bad_setting_is_named(tmp_path, line):
    (tmp_path / "config").write_text(line)
    with pytest.raises(ConfigError, match=f": {line.split()[0]}: "):
        read_config(tmp_path / "config")


@pytest.mark.parametrize("key", "GTcsW")
def test_a_config_of_the_release_keeps_its_keys(tmp_path, key):
    (tmp_path / "config").write_text(f'[keys]\nexplore = "{key}"')
    assert read_config(tmp_path / "config").keymap.action(key) is Action.EXPLORE
