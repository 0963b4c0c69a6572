"""The errors that end the `tefuda` command without a traceback."""

from collections import Counter
from collections.abc import Iterable

Call = tuple[str, str]  # "FILE, line N" in a game, and the function that has that line


class Failure(Exception):
    """An error that the user can put right. `status` is the command's exit status.

    `calls` are those of a game's that led to the error, from the innermost outwards.
    """

    status = 1

    def __init__(self, message: str, calls: Iterable[Call] = ()) -> None:
        super().__init__(message)
        self.calls = list(calls)

    def callers(self) -> str:
        """Return a line for each call but any that the message names. Repeats share a line."""
        calls = self.calls.copy()
        for named in {call for call in calls if f"{call[0]}: " in str(self)}:
            calls.remove(named)
        return "".join(
            f"  called from {place}, in {function}{f' ({count} times)' * (count > 1)}\n"
            for (place, function), count in Counter(calls).items()
        )


class BadInput(Failure):
    """An invalid argument or input file."""

    status = 2


class ReportedFailure(Exception):
    """A failure whose cause has been printed already, so only the exit status is left to give."""


class Terminated(BaseException):
    """A signal has asked the command to end. Unlike SystemExit, no game can raise this."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number
