"""The base of every error that opal raises on purpose, and help in wording one."""


class OpalError(Exception):
    """Something outside the program is wrong. The message is written for the user."""

    def __init__(self, *args: object, advice: str = "") -> None:
        super().__init__(*args)
        self.advice = advice  # What to type next. A program has no use for it.

    @property
    def with_advice(self) -> str:
        """The message as the command line gives it."""
        return f"{self} {self.advice}" if self.advice else str(self)


def os_reason(error: OSError) -> str:
    """Returns the system's reason, as a phrase to end a sentence with."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def require(condition: object, complaint: str) -> None:
    """Raises ValueError with the complaint unless the condition holds.

    It is for readers of stored data, whose callers put the complaint into a sentence.
    """
    if not condition:
        raise ValueError(complaint)
