"""Daifugo, with rules that are common in Japan."""
