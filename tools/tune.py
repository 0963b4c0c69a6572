"""Find a sharp opponent's weights by playing rounds, and write its `weights.py`.

    python -m tools.tune GAME [--rounds N] [--seed N]

It is an actor-critic policy gradient over the firmware's own strategy. It needs only the
standard library, so that PyPy can run it, which is about ten times as fast. Its seeds are
negative, and so never those of `tefuda arena`.
"""

from __future__ import annotations

import argparse
import math
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from host_sim.arena.lesson import lesson_of
from host_sim.arena.players import players, strategy
from host_sim.gamekit import registry
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, Opponent, decide, seeded_chance

SIDE, ZERO = 6, 128  # as in `tefuda.games.scale`
MAX_WEIGHTS = 32 * SIDE * SIDE
BATCH = 500  # rounds between updates of the weights
TD_LAMBDA = 0.8  # how much credit a move gets for what happens after the next one


class Learner:
    """Replaces the firmware's `Scale` during training, and learns its weights.

    The strategy calls `weigh`, `turn_to`, `offer` and `choose` as it would on a `Scale`. `weights`
    is the policy (the actor), and `values` estimates the reward from a position (the critic).
    """

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.weights = [0.0] * MAX_WEIGHTS
        self.gradient = [0.0] * MAX_WEIGHTS
        self.mean_square = [0.0] * MAX_WEIGHTS
        self.values: dict[tuple[int, tuple[int, ...]], float] = defaultdict(float)
        self.used = 0  # how many of the weights the strategy's tables cover
        self.table = 0  # the table of the next feature
        self.indices: list[int] = []  # the weights that the move being scored has selected
        self.offers: list[tuple[int, list[int]]] = []  # each move offered, with its indices
        # For each move offered in the last choice: its share of the credit, and its indices
        self.choice: list[tuple[float, list[int]]] = []

    def weigh(self, row: int, column: int) -> None:
        assert row >= 0 and column >= 0
        cell = min(row, SIDE - 1) * SIDE + min(column, SIDE - 1)
        self.indices.append(self.table * SIDE * SIDE + cell)
        self.table += 1

    def turn_to(self, table: int) -> None:
        self.table = table

    def offer(self, move: int) -> None:
        self.used = max(self.used, self.table * SIDE * SIDE)
        self.offers.append((move, self.indices))
        self.indices, self.table = [], 0

    def choose(self) -> int:
        """Sample a move from the softmax of the scores, and keep its gradient in `choice`."""
        offers, self.offers = self.offers, []
        if len(offers) == 1:
            return offers[0][0]
        totals = [sum([self.weights[index] for index in indices]) for _, indices in offers]
        best = max(totals)
        odds = [math.exp(total - best) for total in totals]
        whole = sum(odds)
        chosen = self.random.choices(range(len(offers)), odds)[0]
        self.choice = [((n == chosen) - odds[n] / whole, offers[n][1]) for n in range(len(offers))]
        return offers[chosen][0]

    def add_gradient(self, history: list[tuple[Any, Any]], reward: float) -> None:
        """Credit each choice of a round with how much better things went than the critic expected.

        `history` has a (position, choice) for each. The critic learns from them too.
        """
        outcome = reward
        for position, choice in reversed(history):
            features = list(enumerate(position))
            expected = sum([self.values[feature] for feature in features])
            advantage = outcome - expected
            for feature in features:
                self.values[feature] += 0.02 * advantage / len(features)
            for share, indices in choice:
                for index in indices:
                    self.gradient[index] += share * advantage
            outcome = expected + TD_LAMBDA * advantage

    def update_weights(self, rate: float) -> None:
        """Apply the accumulated gradient in one RMSProp step, and clear it."""
        for index in range(self.used):
            slope, self.gradient[index] = self.gradient[index], 0.0
            self.mean_square[index] += 0.01 * (slope * slope - self.mean_square[index])
            self.weights[index] += rate * slope / math.sqrt(self.mean_square[index] + 0.5)

    def as_bytes(self) -> bytes:
        """Return the weights as `Scale` reads them: scaled to fill a byte, with ZERO added."""
        weights = self.weights[: self.used]
        step = max(map(abs, weights)) / (ZERO - 1)
        return bytes(ZERO + round(weight / step) for weight in weights)


def tune(name: str, rounds: int, seed: int) -> bytes:
    """Train a game's strategy for at least `rounds` rounds, and return its weights."""
    game, lesson, learner = rulebook(name), lesson_of(name), Learner(seed)
    game.module(lesson.player).Scale = lambda weights: learner
    chance = seeded_chance(-1 - seed)
    rivals = [rival for rival in lesson.rivals if rival in players(game)]
    played, earned = 0, 0.0
    while played < rounds:
        match = game.rules.Rules(learner.random.choice(lesson.options), chance)
        seat, rival = learner.random.randrange(match.seats), learner.random.choice(rivals)
        sharp = Opponent(match, game.module(lesson.player).strategy, chance)
        others = Opponent(match, strategy(game, rival), chance)
        while True:
            match.deal()
            history = []
            while match.phase == PLAYING:
                move = decide(sharp if match.turn == seat else others)
                if learner.choice:
                    history.append((lesson.position(match, seat), learner.choice))
                    learner.choice = []
                match.perform(move)
            reward = lesson.reward(match, seat)
            learner.add_gradient(history, reward)
            played, earned = played + 1, earned + reward
            if played % BATCH == 0:
                learner.update_weights(0.04 * max(1.02 - played / rounds, 0))
            if played % (rounds // 10) == 0:
                print(f"{played:,} rounds: mean reward {earned * 10 / rounds:.4f}", flush=True)
                earned = 0.0
            if match.is_decided():
                break
    return learner.as_bytes()


def weights_file(game: str) -> Path:
    return registry.current().folder(game) / "weights.py"


def main() -> None:
    parser = argparse.ArgumentParser(description="Find a sharp opponent's weights.")
    tunable = [game for game in registry.current().games if weights_file(game).exists()]
    parser.add_argument("game", choices=tunable)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    lesson = lesson_of(args.game)
    rounds = args.rounds or lesson.rounds
    if rounds < BATCH:
        parser.error(f"--rounds must be at least {BATCH}, or the weights are never updated")
    weights = tune(args.game, rounds, args.seed)
    half = SIDE * SIDE // 2
    rows = (weights[start : start + half] for start in range(0, len(weights), half))
    lines = "".join('    b"' + "".join(f"\\x{byte:02x}" for byte in row) + '"\n' for row in rows)
    command = f"python -m tools.tune {args.game} --rounds {rounds} --seed {args.seed}"
    weights_file(args.game).write_text(
        f'"""Written by `{command}`.\n\n'
        f'Each two lines are the weights of one feature in `{lesson.player}.py`.\n"""\n\n'
        f"from micropython import const\n\nWEIGHTS = const(\n{lines})\n"
    )


if __name__ == "__main__":
    main()
