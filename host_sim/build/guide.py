"""The title, options and rules pages that a game's guide.py declares."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from host_sim.errors import BadInput, Failure

LANGUAGES = ("en", "ja")
OPTIONS = 6  # the number of option bytes in a match, as in `tefuda.match`
PEOPLE = 1  # the index of the option that says how many play

Bilingual = tuple[str, str]  # English, Japanese

_OPPONENTS = {
    "classic": ("The easiest opponent", "いちばん よわい あいて"),
    "sensible": ("A middling opponent", "まんなかの つよさの あいて"),
    "sharp": ("The hardest opponent", "いちばん つよい あいて"),
}


@dataclass
class Option:
    """One option on a game's start screen."""

    name: str  # as `--set` takes it
    index: int  # its byte in `Match.options`
    label: Bilingual
    values: dict[str, Bilingual]  # by the key that `--set` takes; the first is the default
    explanations: dict[str, Bilingual]  # of the values that have one, by the same keys


@dataclass
class Guide:
    """A game's title, options and rules pages, collected while its guide.py runs."""

    game: str
    to_bilingual: Callable[[object], Bilingual]  # checks a text as its author wrote it
    levels: list[str] = field(default_factory=list)  # the computer players that the game has
    name: Bilingual = ("", "")
    best_label: Bilingual | None = None  # of the game's own personal best, if it keeps one
    options: list[Option] = field(default_factory=list)
    chapters: list[tuple[Bilingual, Bilingual]] = field(default_factory=list)

    def title(self, english: str, japanese: str | None = None) -> None:
        """Name the game, and add the choice of opponent, unless the game has no opponents."""
        self.name = self.to_bilingual((english, japanese))
        if not self.has_opponents():
            return
        players = {"classic": ("Classic", "クラシック"), "sharp": ("Sharp", "つよい")}
        if "sensible" in self.levels:
            players["sensible"] = ("Sensible", "ふつう")
        self.options.insert(0, Option("opponent", 0, ("Opponent", "あいて"), players, _OPPONENTS))

    def has_opponents(self) -> bool:
        """Return whether the game has computer opponents. A solitaire has at most its hints."""
        return "classic" in self.levels

    def has_hints(self) -> bool:
        return "sharp" in self.levels

    def personal_best(self, english: str, japanese: str | None = None) -> None:
        """Set the label of the game's own personal best."""
        self.best_label = self.to_bilingual((english, japanese))

    def people(self, most: int) -> None:
        """Add the option for how many people share the console, from 1 to `most`."""
        japanese = {1: "ひとり", 2: "ふたり"}
        counts = {str(n): (str(n), japanese.get(n, f"{n}にん")) for n in range(1, most + 1)}
        explanations = {
            count: (f"{count} share this console", f"{count}にんで まわして あそぶ")
            for count in counts
        }
        explanations["1"] = ("You against the computer", "コンピューターと たいせん")
        self.options.append(
            Option("people", PEOPLE, ("People", "あそぶ ひと"), counts, explanations)
        )

    def option(
        self,
        name: str,
        label: object,
        values: dict[str, object],
        explanations: dict[str, object] | None = None,
    ) -> None:
        """Add one of the game's own options. Both dicts map a key for `--set` to a text."""
        index = max([PEOPLE, *(option.index for option in self.options)]) + 1
        if index == OPTIONS:
            raise Failure(f"{name}: a game has room for four options of its own")
        if not (isinstance(values, dict) and values):
            raise Failure(f'{name}: give its values as {{"key": "Text", ...}}')
        if explanations and not (
            isinstance(explanations, dict) and set(explanations) <= set(values)
        ):
            raise Failure(f"{name}: give its explanations as a dict, with the keys of its values")
        texts = (
            {str(key).lower(): self.to_bilingual(text) for key, text in given.items()}
            for given in (values, explanations or {})
        )
        self.options.append(Option(name.lower(), index, self.to_bilingual(label), *texts))

    def seats(self) -> bytes:
        """Return the index of the option named "seats", and then the number in each of its values.

        The start menu keeps that option at no fewer than the people. Return nothing if there is
        no such option, or if it cannot seat them all.
        """
        for option in self.options:
            numbers = [int(key) for key in option.values if key in set("123456789")]
            is_seats = option.name == "seats" and len(numbers) == len(option.values)
            if is_seats and max(numbers) >= self.choices()[PEOPLE]:
                return bytes([option.index, *numbers])
        return b""

    def choices(self) -> bytes:
        """Return how many values each option byte has, with 0 for an unused byte."""
        counts = {option.index: len(option.values) for option in self.options}
        return bytes(counts.get(index, 0) for index in range(OPTIONS))

    def chapter(self, heading: object, english: str, japanese: str | None = None) -> None:
        """Add a chapter to the rules pages."""
        self.chapters.append((self.to_bilingual(heading), self.to_bilingual((english, japanese))))

    def allows_two_people(self) -> bool:
        """Return whether two people can play, which link play needs."""
        return self.choices()[PEOPLE] > 1

    def encode(self, settings: dict[str, str], earlier: bytes = bytes(OPTIONS)) -> bytes:
        """Return the option bytes `earlier` with `settings` applied, named as for `--set`."""
        encoded, options = bytearray(earlier), {option.name: option for option in self.options}
        for name, value in settings.items():
            if name not in options:
                known = ", ".join(options) or "none"
                raise BadInput(f"{self.game} has no option {name!r}; it has {known}")
            values = list(options[name].values)
            if value not in values:
                advice = f"use {', '.join(values)}"
                raise BadInput(f"{name} cannot be {value!r} in {self.game}; {advice}")
            encoded[options[name].index] = values.index(value)
        return bytes(encoded)
