"""Changes a terminal's private modes, and puts them back as they were found."""

from collections.abc import Mapping

CURSOR_KEYS, WRAPPING = 1, 7
MOUSE, SGR_MOUSE, WHEEL_AS_ARROWS, BRACKETED_PASTE = 1000, 1006, 1007, 2004

_STATES = {1: True, 2: False}  # Of a report. Any other says that the mode is unknown or fixed.


def _set_mode(mode: int, on: bool) -> str:
    return f"\x1b[?{mode}{'h' if on else 'l'}"


class PrivateModes:
    """Builds the sequences that query some modes, set them, and restore them.

    The terminal's answers come among the keys, and a KeyDecoder passes them to `record_report`.
    The `watched` modes are those that curses changes.
    """

    def __init__(self, wanted: Mapping[int, bool], watched: tuple[int, ...] = ()) -> None:
        self._wanted = wanted
        self._asked = (*wanted, *watched)
        self._reports: dict[int, int] = {}

    @property
    def answered(self) -> bool:
        """Whether the terminal has answered every question. Some terminals never do."""
        return all(mode in self._reports for mode in self._asked)

    def record_report(self, mode: int, state: int) -> None:
        """Takes the terminal's report on a mode."""
        self._reports[mode] = state

    def ask(self) -> str:
        """Returns the questions, which must be sent before any mode is changed."""
        self._reports.clear()
        questions = "".join(f"\x1b[?{mode}$p" for mode in self._asked)
        if WHEEL_AS_ARROWS in self._wanted:
            return f"{questions}\x1b[?{WHEEL_AS_ARROWS}s"  # The terminal saves this one itself.
        return questions

    def change(self) -> str:
        """Returns the text that sets the modes as they are wanted."""
        return "".join(_set_mode(mode, on) for mode, on in self._wanted.items())

    def restore(self) -> str:
        """Returns the text that puts every mode back."""
        return "".join(self._restore(mode) for mode in reversed(self._asked))

    def _restore(self, mode: int) -> str:
        found = _STATES.get(self._reports.get(mode, 0))
        if found is not None:
            return _set_mode(mode, found)
        if mode == WHEEL_AS_ARROWS:  # Some terminals start with it on, and others with it off.
            return f"\x1b[?{mode}r"
        return _set_mode(mode, False) if mode in self._wanted else ""  # The rest all start off.
