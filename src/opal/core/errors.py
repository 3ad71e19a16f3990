"""The base of every error that opal raises on purpose, and help in wording one."""


class OpalError(Exception):
    """Something outside the program is wrong. The message is written for the user."""

    def __init__(self, *args: object, advice: str = "") -> None:
        super().__init__(*args)
        self.advice = advice  # The command to type next, which only the command line shows.

    @property
    def with_advice(self) -> str:
        """The message as the command line gives it."""
        return f"{self} {self.advice}" if self.advice else str(self)


def os_reason(error: OSError) -> str:
    """Returns the system's reason, as a phrase to end a sentence with."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def require(condition: object, complaint: str) -> None:
    """Raises ValueError with a phrase, unless the condition holds.

    Readers of stored data use it, and their callers put the phrase into a sentence.
    """
    if not condition:
        raise ValueError(complaint)
