"""The rules check: plays a game's rules and strategies without a screen."""

import itertools
import random
import struct
from collections.abc import Iterator
from typing import Any

from host_sim import boards
from host_sim.check.failures import CheckFailure, last_game_line, reporting_failures
from host_sim.gamekit import prints, registry
from host_sim.gamekit.diagnostics import definition
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    PLAYING,
    legal_moves,
    make_referee,
    match_module,
    pack,
    seeded_chance,
)
from host_sim.gamekit.tours import tour
from host_sim.sim.loader import Loader
from host_sim.sim.simulator import Simulator

MATCHES = 48
WHOLE_MATCHES = 6  # how many of those the strategies play to a result; the rest are random moves
MAX_MOVES = 10_000  # a match must have a result within this many
_MAX_THINKING_STEPS = 10_000  # a strategy must give a move within this many yields
_MAX_BEST = 999_999  # the largest personal best that the statistics show
_RANDOM_MOVES = 100  # the length of a match of random moves
_RANDOM_OPENING = 20  # in a whole match, people's seats play at random for this many moves
_CUT_EVERY = 10  # moves between power cuts; the first two matches are cut at every move
_RELOAD_EVERY = 16  # power cuts between reloads of the game's modules

Settings = dict[str, str]


def variants(game: str) -> list[Settings]:
    """Return the options for each match: first every value, then as many combinations as fit."""
    options = {option.name: list(option.values) for option in rulebook(game).guide.options}
    widest = max(map(len, options.values()), default=1)
    every_value = [
        tuple(values[row % len(values)] for values in options.values()) for row in range(widest)
    ]
    combinations = list(itertools.product(*options.values()))
    random.Random(0).shuffle(combinations)
    chosen = dict.fromkeys(every_value + combinations)
    rows = itertools.islice(itertools.cycle(chosen), max(MATCHES, widest))
    return [dict(zip(options, row, strict=True)) for row in rows]


def play(game: str) -> Iterator[None]:
    """Check every match, and yield after each. Raise `CheckFailure` at the first fault."""
    source = registry.current().source(boards.load())
    # The simulator is never run: a screen's module needs its stand-ins.
    with Simulator(source) as simulator, prints.shown(simulator.system):
        for seed, settings in enumerate(variants(game)):
            options = " ".join(f"{name}={value}" for name, value in settings.items())
            with reporting_failures(game, options):
                check = _MatchCheck(game, settings, seed, simulator.loader)
            with reporting_failures(game, options, check.progress):
                check.play()
            yield


class _MatchCheck:
    """Plays one match, and checks it after every deal and move. `seed` is the match's number.

    To simulate a power cut, it restores a second match from a snapshot. The two must then behave
    alike.
    """

    def __init__(self, game: str, settings: Settings, seed: int, loader: Loader) -> None:
        self.game, self.settings, self.seed, self.loader = game, settings, seed, loader
        self.options, self.tour = rulebook(game).options(settings), tour(game)
        self.rng = random.Random(seed)
        self.game_code = loader.load("tefuda.shell.play.game_code")
        self.about = loader.load("tefuda.shell.play.game_list").find(game)
        self._load()
        self.match = self.rules(self.options, seeded_chance(seed))
        self.referee = self._referee_for(self.match)
        self.is_whole = seed < WHOLE_MATCHES and self.strategy is not None
        self.cuts = self._steps = 0
        self.deck: list[int] = []

    def _load(self) -> None:
        """Import the game's modules afresh, so that their globals are lost as in a power cut."""
        folder = registry.current().folder(self.game).name
        for name in list(self.loader.modules):
            if name.split(".")[:3] == ["tefuda", "games", folder]:
                del self.loader.modules[name]
        self.rules = self.game_code.screen_class(self.about).RULES
        guide = rulebook(self.game).guide
        if guide.has_opponents():
            self.strategy = self.game_code.strategy(self.about, self.options[match_module.OPPONENT])
        elif guide.has_hints():
            self.strategy = self.game_code.strategy(self.about, match_module.SHARP)
        else:
            self.strategy = None  # a solitaire without hints gets only random moves

    def _referee_for(self, match: Any) -> Any:
        return make_referee(match, [self.strategy] * match.seats if self.strategy else [])

    def _failure(self, name: str, fault: str) -> CheckFailure:
        """Return a failure that points at the definition of `name` in the game's rules.py."""
        return CheckFailure(definition(rulebook(self.game).folder / "rules.py", name), fault)

    def _strategy_failure(self, fault: str) -> CheckFailure:
        code = getattr(self.strategy, "__code__", None)
        stack = [(code.co_filename, code.co_firstlineno, code.co_name)] if code else []
        place = last_game_line(self.game, stack)
        return CheckFailure(place, f"the {self.settings.get('opponent', 'sharp')} strategy {fault}")

    def progress(self) -> int:
        """Return how many moves and deals have been checked."""
        return self._steps

    def play(self) -> None:
        match, undecided = self.match, 0
        for number in itertools.count():
            self._steps = number
            if match.phase == PLAYING:
                self._move(number)
            else:
                self._deal(is_first=not number)
            undecided = 0 if match.is_decided() else undecided + 1
            if undecided > MAX_MOVES:
                raise self._failure("perform", f"the match has no result after {MAX_MOVES:,} moves")
            if not undecided:
                self._check_result()
            may_stop = not undecided or not self.is_whole
            if match.phase == MATCH_OVER or (may_stop and number >= _RANDOM_MOVES):
                return

    def _check_result(self) -> None:
        match, winners = self.match, self.match.winners()
        if match.seats == 1 and winners not in (0, 1):
            raise self._failure("winners", f"winners() is {winners!r}; return 1 if won, 0 if lost")
        if match.seats > 1 and not 0 < winners < 1 << match.seats:
            raise self._failure("winners", "the result names no winner among the seats")
        if rulebook(self.game).guide.best_label:
            best = match.personal_best(None)
            for value in (best, match.personal_best(best)):
                if value is not None and not (isinstance(value, int) and 0 <= value <= _MAX_BEST):
                    fault = f"personal_best() is {value!r}; return None or 0 to {_MAX_BEST:,}"
                    raise self._failure("personal_best", fault)

    def _deal(self, is_first: bool) -> None:
        resumed = None if is_first else self._cut_power()
        self.referee.deal()
        if self.match.phase != PLAYING:
            raise self._failure("deal", "deal() must set phase to PLAYING")
        self.deck = self._cards_in_play()
        size = self.tour.deck_size(self.match, self.settings)
        if len(self.deck) != size:
            raise self._failure("deal", f"{len(self.deck)} cards are in play, of a deck of {size}")
        self._check_invariants("deal")
        if resumed:
            resumed.deal()
            self._compare(resumed.match)

    def _move(self, number: int) -> None:
        match, resumed = self.match, None
        if self.seed < 2 or not (number + self.seed) % _CUT_EVERY:
            resumed = self._cut_power()
            if self.strategy:
                move = self._check_strategy(resumed)
        is_person = match.turn <= self.options[match_module.GUESTS]
        if not self.is_whole or (is_person and number < _RANDOM_OPENING):
            move = self._random_move()
        elif not resumed:
            move = self._consult(self.referee)
        self.referee.play(move)
        self._check_invariants("perform")
        if resumed:
            resumed.play(move)
            self._compare(resumed.match)

    def _check_strategy(self, resumed: Any) -> int:
        """Return the strategy's move. Fail if a power cut or the hidden cards would change it."""
        move = self._consult(self.referee)
        if self._consult(resumed) != move:
            raise self._strategy_failure(
                "chooses another move after a power cut; it must remember nothing between "
                "turns, and take random numbers only from `chance`"
            )
        self._check_hidden_cards(move)
        return move

    def _random_move(self) -> int:
        """Return a random legal move. In a solitaire, one that gives up is the last resort."""
        moves = legal_moves(self.match)
        if self.match.seats > 1:
            return self.rng.choice(moves)
        self.rng.shuffle(moves)
        return next((move for move in moves if not self._loses(move)), moves[0])

    def _loses(self, move: int) -> bool:
        """Return whether a move ends a solitaire as a loss."""
        match = self.rules(self.options, seeded_chance(0))
        self.match.copy_to(match)
        match.perform(move)
        return match.phase == MATCH_OVER and not match.winners()

    def _consult(self, referee: Any) -> int:
        """Return the move of the strategy on turn. Fail if it gives none, or an illegal one."""
        move: int
        for move in itertools.islice(referee.consult(), _MAX_THINKING_STEPS):
            if move == match_module.THINKING:
                continue
            if not isinstance(move, int) or not referee.match.is_legal(move):
                raise self._strategy_failure(f"chose {move!r}, which is not a legal move")
            return move
        raise self._strategy_failure("gave no move; it must yield one on every turn, for ever")

    def _cards_in_play(self) -> list[int]:
        owner, absent = pack.OWNER, pack.ABSENT
        return [card for card, slot in enumerate(self.match.slots) if slot & owner != absent]

    def _check_invariants(self, change: str) -> None:
        """Check what must hold after every deal and move. `change` names the method to blame."""
        match = self.match
        if len(match.slots) != pack.SLOTS:
            raise self._failure(change, f"there must always be {pack.SLOTS} slots")
        if (cards := self._cards_in_play()) != self.deck:
            card = min({*cards} ^ {*self.deck})
            fault = f"card {card} has left or joined the deck in mid-round; discard to PLAYED"
            raise self._failure(change, fault)
        for slot in set(match.slots):  # a solitaire may use the other seats' owners for its piles
            if match.seats > 1 and pack.SEAT + match.seats <= slot & pack.OWNER < pack.TABLE:
                fault = f"card {match.slots.index(slot)} is with a seat that does not exist"
                raise self._failure(change, fault)
        if not match.is_possible():
            if not 0 <= match.turn < match.seats:
                raise self._failure(change, f"turn is {match.turn}, with {match.seats} seats")
            if not match.is_sound():
                fault = "is_sound() refuses a position of real play, so its save would be lost"
                raise self._failure("is_sound", fault)
            raise self._failure(change, "the seat on turn is left with no legal move")
        self._snapshot()

    def _snapshot(self) -> bytes:
        try:
            snapshot: bytes = self.match.snapshot()
        except struct.error as error:
            held = ", ".join(f"{name}={getattr(self.match, name)}" for name in self.match.FIELDS)
            raise self._failure("LAYOUT", f"LAYOUT cannot hold {held}: {error}") from error
        return snapshot

    def _resume(self, snapshot: bytes) -> Any:
        """Return a referee for a new match that is restored from a snapshot."""
        match = self.rules(self.options, seeded_chance(0))
        match.restore(snapshot)
        referee = self._referee_for(match)
        referee.moves = self.referee.moves
        return referee

    def _cut_power(self) -> Any:
        """Return a referee for a copy of the match that has only what a save holds."""
        if not self.cuts % _RELOAD_EVERY:
            self._load()
        self.cuts += 1
        resumed = self._resume(self._snapshot())
        if legal_moves(resumed.match) != legal_moves(self.match):
            raise self._unsaved_state(resumed.match)
        return resumed

    def _compare(self, resumed: Any) -> None:
        """Fail unless the restored match has the same state and result as the original."""

        def outcome(match: Any) -> list[object]:
            seats = range(match.seats if match.is_decided() else 0)
            return [match.snapshot(), match.bankroll(), *map(match.standing, seats)]

        if outcome(resumed) != outcome(self.match):
            raise self._unsaved_state(resumed)

    def _unsaved_state(self, resumed: Any) -> CheckFailure:
        """Return the failure for a restored match that differs, naming any attributes it lost."""
        saved = {"slots", "chance", "phase", "turn", *self.match.FIELDS}
        lost = [
            name
            for name, value in vars(self.match).items()
            if name not in saved and value != getattr(resumed, name, None)
        ]
        advice = f"{', '.join(lost)} is not in FIELDS" if lost else "keep all state in FIELDS"
        fault = f"the match goes on differently after a power cut; {advice}"
        return self._failure(lost[0] if lost else "FIELDS", fault)

    def _check_hidden_cards(self, move: int) -> None:
        """Check that shuffling the hidden cards changes neither a strategy's view nor its move."""
        if not self.tour.hidden_cards_can_swap:
            return
        match, other = self.match, self._resume(self._snapshot())
        unseen, owner = self.tour.hidden_owners(match), pack.OWNER
        hidden = [card for card, slot in enumerate(match.slots) if slot & owner in unseen]
        for card, source in zip(hidden, self.rng.sample(hidden, len(hidden)), strict=True):
            other.match.slots[card] = match.slots[source]
        if self._view(other.match) != self._view(match):
            culprit = "reveal" if "reveal" in vars(self.rules) else "PUBLIC"
            raise self._failure(culprit, "a strategy is shown cards that are hidden from its seat")
        if self._consult(other) != move:
            raise self._strategy_failure("chooses another move when hidden cards change places")

    def _view(self, match: Any) -> bytes:
        """Return all that a strategy is shown of a match, as bytes."""
        view, held = self.rules(self.options, seeded_chance(0)), bytearray(pack.OWNER + 1)
        match.reveal(view, held)
        return bytes(view.snapshot() + held)
