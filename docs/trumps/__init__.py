"""Trumps: a small trick-taking game of several rounds, which the reference uses as an example."""
