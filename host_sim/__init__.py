"""The simulator, the build and the `tefuda` command."""

__version__ = "1.1.0"
