"""The contents of the file `tefuda/strings`. Only a frozen build has this module."""

DATA: bytes
