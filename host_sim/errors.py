"""The errors that the `tefuda` command reports in one line, without a traceback."""


class Failure(Exception):
    """An error that the user can put right. `status` is the command's exit status."""

    status = 1


class BadInput(Failure):
    """An invalid argument or input file."""

    status = 2
