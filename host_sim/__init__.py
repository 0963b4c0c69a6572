"""The simulator, the build and the `tefuda` command."""

__version__ = "1.2.0"
