"""High Card: a small game whose screen extends `Table`, with a script of its own."""
