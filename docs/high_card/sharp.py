"""The sharp opponent, which also gives the hints. Here it is no better than the classic."""

from .classic import strategy as strategy
