"""The end of a linked match and the start of the next, on whole consoles, ill-treated.

Two people finish, leave, give up, offer and accept at random, while the cable and the power are
cut. Once both are in a new match, the old one must have been counted alike on both consoles.
"""

import random

from host_sim import boards
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import MATCH_OVER, legal_moves, match_module
from host_sim.sim import keys, presets
from host_sim.sim.cable import Cable, Pair
from host_sim.sim.simulator import Simulator
from tests.support import screen_name

_ROUGH_STEPS, _MOST_STEPS = 40, 200
_FOR_GOOD = 10**9


class Person:
    """Sits at one console. They make moves and give up only in the first match."""

    def __init__(self, game, folder, files, rng):
        self.game, self.folder, self.rng = game, folder, rng
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        self.switch_on()
        presets.preset(self.console, {"pace": "fast"}, None)
        settings = self.console.loader.load("tefuda.shell.saves.settings")
        settings.Settings(presets.NO_NOTICES).set_game(self.stored().name)
        self.first_seed, self.deeds = self.stored().seed, set()
        self.may_give_up = rng.random() < 0.4
        self.winners = None  # of the first match, if it is played to its end here
        self.words = self.console.source.constants("tefuda.shell.menus.words")

    def switch_on(self):
        source = registry.current().source(boards.load())
        self.console = Simulator(source, self.folder, self.rng.getrandbits(30))

    def stored(self):
        return presets.load_save(self.console, self.game, linked=True)

    def is_at(self, name):
        return bool(self.console.console) and screen_name(self.console) == name

    def new_seed(self):
        """The seed of the match on the table, unless that is the first."""
        seed = self.console.table and self.console.table.session.save_game.seed
        return seed if seed != self.first_seed else None

    def note_ending(self):
        table = self.console.table
        if table and not self.new_seed():
            saved = table.session.save_game.snapshot
            if saved and saved[match_module.PHASE_AT] == MATCH_OVER:
                self.winners = table.session.referee.match.winners()

    def choose(self, *rows):
        """Point at one of these rows that the menu has, and return the key that chooses it."""
        menu = self.console.console.ui.screen
        row = self.rng.choice([row for row in rows if self.words[row] in menu.rows])
        menu.cursor = menu.rows.index(self.words[row])
        self.deeds.add(row)
        return "A"

    def next_key(self, is_rough, is_stranded):
        """Do anything while it `is_rough`. After that, only make for a new match."""
        if not self.console.console or not self.console.console.ui.screen:
            return ""
        screen, name = self.console.console.ui.screen, screen_name(self.console)
        if name == "Launcher":
            screen.cursor = registry.current().games.index(self.game)
            return "A"
        if name == "StartMenu":
            screen.save_game.options[:] = self.stored().match_options() or self.stored().options
            return self.choose("LINK_PLAY")
        if name == "Lobby":
            return self.rng.choice(["", self.choose("OFFER", *["CONTINUE"] * is_rough)])
        if name == "OfferingPage":
            return "left" * (self.rng.random() < 0.1)
        if name == "OfferMenu":
            return self.choose("ACCEPT")
        if name == "ConfirmMenu":
            screen.cursor = 1
            return "A"
        if name == "PauseMenu":
            gives_up = ["GIVE_UP"] * (is_rough and self.may_give_up and not self.new_seed())
            return self.choose("LEAVE", "TO_GAMES", "SEE_RESULT", *gives_up)
        if self.new_seed():
            return "B" * (is_stranded and self.rng.random() < 0.2)
        if self.rng.random() < 0.25 or not is_rough:
            return "B"
        if screen.is_asking():
            move = self.rng.choice(legal_moves(screen.match))
            screen.choose = lambda key: key == keys.A and not screen.decide(move)
        return "A"


def check_ending(harness, game, seed, folder):
    """Start from the flashes of `harness`, a move or two before the end of its last match."""
    rng = random.Random(f"{game} {seed}")
    moves_left = rng.choice((1, 1, 1, 2))
    flashes = [side.flashes[-1 - moves_left] for side in harness.sides]
    people = [Person(game, folder / str(seat), flashes[seat], rng) for seat in range(2)]
    pair = Pair(*(person.console for person in people), Cable(seed))
    pair.cable.noise = rng.choice((0, 0.03))
    try:
        _play(pair, people, rng, harness.tally)
        counts = [person.stored().statistics[:2] for person in people]
    finally:
        for person in people:
            person.console.__exit__()
    (played, won), (other_played, other_won) = counts
    assert played == other_played <= 1 and won + other_won <= played, counts
    for winners in {person.winners for person in people} - {None}:
        assert counts == [[1, winners == 1 << seat] for seat in range(2)], counts
        harness.tally["matches finished"] += 1
    harness.tally["matches given up"] += any("GIVE_UP" in person.deeds for person in people)
    harness.tally["offers"] += sum("OFFER" in person.deeds for person in people)


def _play(pair, people, rng, tally):
    pair.run(500)
    pair.settle()
    for step in range(_MOST_STEPS):
        is_rough, seeds = step < _ROUGH_STEPS, [person.new_seed() for person in people]
        if seeds[0] and seeds[0] == seeds[1]:
            return
        offers = sum(person.is_at("OfferingPage") for person in people)
        if pair.cable.cuts and (not is_rough or rng.random() < (0.02, 0.05, 0.7)[offers]):
            pair.cable.cuts.clear()
        elif is_rough and not pair.cable.cuts and rng.random() < (0.2 if step else 0.8):
            pair.cable.cuts.append((pair.ms + rng.randrange(600), _FOR_GOOD))
            tally["cable cuts"] += 1
        pair.run(rng.randrange(300, 900))
        for person in people:
            person.note_ending()
        pair.play(*(keys.parse(person.next_key(is_rough, not is_rough)) for person in people))
        for side, person in enumerate(people):
            person.note_ending()
            for error in person.console.system.errors:
                raise error
            if is_rough and rng.random() < 0.04:
                person.console.__exit__()
                person.switch_on()
                pair.consoles[side] = person.console
                tally["power cuts"] += 1
    raise AssertionError("no new match began")
