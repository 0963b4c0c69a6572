"""Klondike, the best-known solitaire."""
