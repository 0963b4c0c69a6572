"""Linked matches with no screen: the firmware's own link, turns and saves, ill-treated."""

import errno
import io
import random
from collections import Counter
from types import SimpleNamespace

from host_sim import boards
from host_sim.arena import players
from host_sim.gamekit import registry
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    PLAYING,
    ROUND_OVER,
    Chance,
    await_move,
    legal_moves,
    make_referee,
    match_module,
)
from host_sim.sim.cable import Cable
from host_sim.sim.simulator import Simulator

_STEP_MS = 30
_MAX_IDLE_STEPS = 20_000  # steps in which nobody moves
_CUTS = ("before a save", "inside a save", "between a save and its frame")


class PowerCut(BaseException):
    pass


def _nothing(*_):
    pass


class _UnreliableFile(io.BytesIO):
    def __init__(self, side, path):
        self.side, self.path = side, path

    def write(self, data):
        side = self.side
        cut = side.rng.choice(_CUTS) if side.rng.random() < side.cut_probability else None
        if cut == "inside a save":
            side.files[self.path] = data[: side.rng.randrange(len(data))]
        elif cut != "before a save":
            side.files[self.path] = data
            side.saved_moves += side.moving
            side.flashes += [dict(side.files)] * len(side.moving)
        if cut:
            raise PowerCut(cut)


class Side:
    """Stands for the user interface and the table. A power cut leaves it only `files`."""

    tick_soon = staticmethod(_nothing)

    def __init__(self, simulator):
        self.simulator, self.link_port = simulator, simulator.handheld.link_port
        self.files = {}
        simulator.loader.builtins["open"] = self._open
        load = simulator.loader.load
        self.save_module, self.sessions = (
            load(f"tefuda.shell.link.{x}") for x in ("save_game", "session")
        )
        self.states, self.time = load("tefuda.ui.turns"), load("time")
        self.keys = SimpleNamespace(poller=SimpleNamespace(register=_nothing, unregister=_nothing))
        self.standby = SimpleNamespace(asleep=False, wake=_nothing)
        self.notices = SimpleNamespace(post=_nothing, report_save=_nothing, pin=_nothing)

    def _open(self, path, mode):
        if mode != "rb":
            return _UnreliableFile(self, path)
        if not path.startswith("tefuda-saves/"):
            return self.simulator.flash.open(path, mode)
        data = self.files.get(path)
        if data is None:
            raise OSError(errno.ENOENT, path)
        return io.BytesIO(data)

    def stored(self):
        return self.save_module.LinkedSaveGame(self.about, self.notices)

    def join(self, game, terms, rng):
        self.about = self.simulator.loader.load("tefuda.shell.play.game_list").find(game)
        self.rng, self.files = rng, {}
        self.flashes = []  # `files`, as each of `saved_moves` left it
        self.saved_moves, self.moving, self.cut_probability = [], [], 0
        save_game = self.stored()
        save_game.terms = terms
        self.sessions.LinkedSession(None, save_game).deal()
        self.switch_off(0)
        self.cut_probability, self.speed = rng.choice((0, 0.02, 0.1)), rng.choice((1, 1, 1, 0.3))

    def switch_off(self, steps):
        self.session, self.off_for, self.moving = None, steps, []
        self.link_port.is_open, self.link_port.outgoing.count = False, 0

    def _switch_on(self):
        self.session = self.sessions.LinkedSession(None, self.stored())
        assert self.session.resume(), "the match has been dropped"
        self.link = self.session.make_link(self, self.standby)
        self.referee = self.session.referee
        self.match, self.seats = self.referee.match, self.referee.seats
        self.turns = self.states.Turns(self.referee, self.link, False, _nothing, _nothing)

    def step(self):
        self.simulator.clock.ms += _STEP_MS
        self.off_for -= 1
        if self.off_for >= 0:
            return
        if not self.session:
            self._switch_on()
        while not self.link.step(self.time.ticks_ms()):
            pass
        while self.rng.random() < self.speed and self._advance():
            pass

    def _advance(self):
        """What a game's script does. False when it has to wait."""
        match, turns = self.match, self.turns
        if match.phase != PLAYING:
            if match.phase == ROUND_OVER:
                self.referee.deal()
            return False
        if turns.state == self.states.RUNNING:
            turns.begin()
        while turns.step():
            pass
        if turns.state == self.states.WAITING_FOR_LINK:
            return False
        if turns.state == self.states.CHOOSING:
            turns.decide(self.rng.choice(legal_moves(match)))
        self.moving = [] if self.seats.is_computer(match.turn) else [(match.turn, turns.move)]
        self.referee.play(turns.move)
        self.moving = []
        return True

    def is_done(self):
        return self.session and self.session.save_game.delivered


class LinkHarness:
    """Two sides, for one match after another. `tally` counts what they have been through."""

    def __init__(self):
        self.sides = [
            Side(Simulator(registry.current().source(boards.load(boards.DEFAULT))))
            for _ in range(2)
        ]
        self.tally = Counter()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for side in self.sides:
            side.simulator.__exit__()

    def check_match(self, game, seed):
        rng = random.Random(f"{game} {seed}")
        options = bytearray(rng.randrange(count or 1) for count in rulebook(game).guide.choices())
        options[match_module.GUESTS] = 1
        terms = bytes(options), bytes(rng.randrange(128) for _ in range(8))
        for seat, side in enumerate(self.sides):
            side.join(game, (*terms, seat), rng)
        self._play(rng)

        first, second = self.sides
        assert first.saved_moves == second.saved_moves
        match = _without_link(game, *terms, first.saved_moves)
        for seat, side in enumerate(self.sides):
            save_game = side.stored()
            assert save_game.snapshot == match.snapshot()
            assert save_game.statistics[:2] == [1, match.winners() == 1 << seat]
        self.tally.update({"matches": 1, game: 1, "moves by people": len(first.saved_moves)})

    def _play(self, rng):
        cable, (first, second) = Cable(rng.getrandbits(32)), self.sides
        cable.noise, cable.duplication = rng.choice((0, 0.01, 0.05)), rng.choice((0, 0.01, 0.03))
        now = moves = still = 0
        while not (first.is_done() and second.is_done()):
            for side in self.sides:
                try:
                    side.step()
                    if side.session and rng.random() < 0.002:
                        raise PowerCut("at another moment")
                except PowerCut as cut:
                    self.tally[f"power cuts {cut}"] += 1
                    side.switch_off(rng.randrange(20))
            if rng.random() < 0.002:
                cable.cuts = [(now, now + rng.randrange(4000))]
                self.tally["pulled cables"] += 1
            for _ in range(2):  # in short goes, so that a cut can fall inside a frame
                cable.carry(now, 1, first.link_port, second.link_port)
                cable.carry(now, 1, second.link_port, first.link_port)
                now += _STEP_MS // 2
            still = still + 1 if moves == len(first.saved_moves) else 0
            moves = len(first.saved_moves)
            assert still < _MAX_IDLE_STEPS, "they are waiting for each other"


def _without_link(game, options, seed, moves):
    """The match that these moves make with no link and no saves."""
    remaining = moves[::-1]
    match = rulebook(game).rules.Rules(options, Chance(seed))
    level = list(rulebook(game).guide.options[0].values)[options[match_module.OPPONENT]]
    strategy = players.strategy(rulebook(game), level)
    referee = make_referee(match, [strategy] * match.seats)
    while match.phase != MATCH_OVER:
        if match.phase == ROUND_OVER:
            referee.deal()
        elif match.turn < 2:
            seat, move = remaining.pop()
            assert seat == match.turn
            referee.play(move)
        else:
            referee.play(await_move(referee.consult()))
    assert not remaining
    return match
