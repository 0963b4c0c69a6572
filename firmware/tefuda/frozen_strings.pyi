"""The firmware's files that are not code. Only a frozen build has this module."""

FILES: dict[str, bytes]  # by their paths in the `tefuda` package
