"""The simulator, the build and the `tefuda` command."""

__version__ = "1.3.0"
