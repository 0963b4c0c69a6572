"""Sevens, as it is played in Japan."""
