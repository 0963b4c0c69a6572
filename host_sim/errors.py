"""The errors that end the `tefuda` command without a traceback."""


class Failure(Exception):
    """An error that the user can put right. `status` is the command's exit status."""

    status = 1


class BadInput(Failure):
    """An invalid argument or input file."""

    status = 2


class ReportedFailure(Exception):
    """A failure whose cause has been printed already, so only the exit status is left to give."""


class Terminated(BaseException):
    """A signal has asked the command to end. Unlike SystemExit, no game can raise this."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number
