"""The language of packs: its model, and the stages that turn description files into `Content`."""

from opal.content.load.settings import choose_setting
from opal.content.model.pack import Content

# The model lies beneath the loader and can't import it, so the two are joined here.
Content.choose_setting = choose_setting
