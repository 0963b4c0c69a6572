"""What the kit offers a game of one seat, in a small game that has no opponents and no hints."""

import random
import re
import shutil

import pytest

from host_sim import paths
from host_sim.check import rules
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import MATCH_OVER, pack
from host_sim.sim.presets import load_save
from tests.support import boot_into, human_press, press, shows

DRAW, UNDO = "up A", "B down A left"
RESTART, NEW_DEAL = "B down down A down A", "B up up up up up A"
TO_STATISTICS = "B up A A up up A"  # from the table
LADDER = paths.PACKAGE.parent / "docs/ladder"


@pytest.fixture
def ladder():
    with registry.including([LADDER]):
        yield


def position(console):
    return bytes(slot & ~pack.FRESH for slot in console.table.referee.snapshot()[: pack.SLOTS])


def near_the_end(boot, flash, draws):
    """A console whose one card, the ace of spades, can be played on the two."""
    match = registry.rulebook("ladder").match({}, 0)
    match.deal()
    pack.gather(match.slots, pack.STANDARD)
    match.slots[0], match.slots[1], match.top, match.draws = pack.SEAT, pack.TABLE, 1, draws
    return boot_into(boot("ladder", flash=flash, wait=False), match)


@pytest.mark.parametrize(
    ("language", "on_card", "on_other"),
    [("en", "▼Menu", "◀▶:Hand"), ("ja", "▼ポーズ", "◀▶:てふだ")],
)
def test_the_default_prompts_fit_from_an_x_of_42(ladder, boot, language, on_card, on_other):
    console = boot("ladder", language=language)
    console.table.MESSAGE_X = 42
    press(console, "up")
    assert shows(console, on_other)
    press(console, "right")
    assert shows(console, on_card)


def test_a_loss_shows_no_trophy_and_counts_as_played(ladder, boot, tmp_path):
    console = near_the_end(boot, tmp_path, draws=39)
    press(console, DRAW)
    assert console.table.match.phase == MATCH_OVER
    assert shows(console, "You lose") and not shows(console, "♛")
    assert load_save(console, "ladder").statistics == [1, 0, 0, 0, 0]


def test_the_personal_best_is_kept_even_if_it_is_0(ladder, boot, tmp_path):
    for draws, best in ((7, 7), (9, 7), (0, 0), (3, 0)):
        console = near_the_end(boot, tmp_path, draws)
        press(console, "A")
        assert shows(console, "You win!") and shows(console, "New record!") == (draws == best)
        press(console, TO_STATISTICS)
        (counts,) = console.console.ui.screen.pages  # so there are no wins by level
        assert shows(console, "Fewest draws") and counts[-1][1] == best
    assert [count for _, count in counts] == [4, 4, 4, 4, 0]


def test_the_menus_offer_no_opponent_and_no_hint(ladder, boot):
    console = boot()
    press(console, "up up A")
    assert shows(console, "Ladder") and not shows(console, "Opponent")
    press(console, "A B")
    assert shows(console, "Resume") and not shows(console, "Hint") and not shows(console, "Undo")
    press(console, "up A A")
    assert shows(console, "Continue") and not shows(console, "Options for a new match")


def test_undo_goes_back_to_the_deal_and_each_position_is_saved(ladder, boot, tmp_path):
    console = boot("ladder", flash=tmp_path)
    positions = []
    for _ in range(34):
        positions.append(position(console))
        press(console, DRAW)
    last = position(console)
    for earlier in reversed(positions):
        press(console, UNDO)
        assert position(console) == earlier
    assert not console.table.can_undo()
    resumed = boot(flash=tmp_path)
    assert position(resumed) == positions[0] and not resumed.table.can_undo()
    press(resumed, f"{DRAW} " * 34)
    assert position(resumed) == last  # the same cards come again


def test_undo_follows_any_mix_of_moves_and_undos(ladder, boot):
    console, chance, earlier = boot("ladder"), random.Random(2), []
    for _ in range(70):
        if earlier and chance.random() < 0.35:
            press(console, UNDO)
            assert position(console) == earlier.pop()
        else:
            earlier = [*earlier, position(console)]
            press(console, DRAW)
        assert console.table.referee.undoable() == len(earlier)
    assert console.table.match.draws > 20


def test_taps_after_undo_all_undo_and_never_make_a_move(ladder, boot):
    console, chance = boot("ladder"), random.Random(1)
    dealt = position(console)
    press(console, f"{DRAW} " * 8 + "B down")
    for taps, draws, label in ((6, 2, "A:Undo"), (5, 0, "No more")):
        for _ in range(taps):
            human_press(console, chance, "A", 130)
        assert console.table.match.draws == draws and shows(console, label)
    assert position(console) == dealt and not shows(console, "A:Play")
    press(console, DRAW)  # any other key goes back to play
    assert console.table.match.draws == 1 and not shows(console, "No more")


def test_a_restart_brings_the_same_cards_after_a_power_cut_and_is_one_game(ladder, boot, tmp_path):
    console = boot("ladder", flash=tmp_path)
    dealt = position(console)
    press(console, "B")
    assert not shows(console, "Restart")
    press(console, f"B {DRAW} {DRAW}")
    drawn = position(console)
    console = boot(flash=tmp_path, seed=9)
    press(console, "B down A A B")  # "No" is the first answer
    assert position(console) == drawn
    press(console, "B down A down A")
    assert position(console) == dealt == position(boot(flash=tmp_path))
    press(console, f"{DRAW} {DRAW}")
    assert position(console) == drawn
    press(console, RESTART)
    assert position(console) == dealt and load_save(console, "ladder").statistics[:2] == [0, 0]
    press(console, "B up up up A down A")
    assert load_save(console, "ladder").statistics[:2] == [1, 0]


@pytest.mark.parametrize(
    ("old", "new", "is_offered"),
    [
        ("ALLOWS_UNDO = True", "", True),
        ("def personal_best", "def bankroll(self):\n        return 5\n\n    def best", False),
        (
            "if self.winners() or",
            "self.phase = self.draws % 2\n        if self.winners() or",
            False,
        ),
    ],
    ids=["no undo", "betting", "second round"],
)
def test_a_restart_needs_no_undo_but_takes_back_no_bet_or_round(
    boot, tmp_path, old, new, is_offered
):
    folder = shutil.copytree(LADDER, tmp_path / "ladder")
    (folder / "rules.py").write_text((folder / "rules.py").read_text().replace(old, new))
    guide = (folder / "guide.py").read_text()
    (folder / "guide.py").write_text(re.sub(r"(?m)^personal_best.*", "", guide))
    with registry.including([folder]):
        console = boot("ladder")
        press(console, f"{DRAW} {DRAW} B")
        assert shows(console, "Restart this deal") == is_offered and shows(console, "New deal")


def test_a_new_deal_asks_first_only_if_it_would_count_as_a_loss(ladder, boot):
    console = boot("ladder")
    first = position(console)
    press(console, NEW_DEAL)
    second = position(console)
    assert second != first and load_save(console, "ladder").statistics[0] == 0
    press(console, f"{DRAW} {NEW_DEAL}")
    assert shows(console, "It counts as a loss")
    press(console, "down A")
    assert position(console) not in (first, second) and console.table.match.draws == 0
    assert load_save(console, "ladder").statistics[:2] == [1, 0]


def test_a_result_that_has_been_counted_cannot_be_undone(ladder, boot, tmp_path):
    console = near_the_end(boot, tmp_path, draws=38)
    press(console, DRAW)
    assert console.table.referee.undoable() == 1
    press(console, DRAW)
    assert console.table.match.is_decided() and console.table.referee.undoable() == 0


def test_a_match_that_is_undone_to_its_start_is_still_lost_if_given_up(ladder, boot):
    console = boot("ladder")
    press(console, f"{DRAW} {UNDO} B up up up A down A")
    assert shows(console, "You gave up")
    assert load_save(console, "ladder").statistics[:2] == [1, 0]


@pytest.mark.parametrize("gap_ms", [40, 150, 450])
def test_quick_taps_repeat_a_safe_move_and_no_other(ladder, boot, gap_ms):
    console, chance = boot("ladder"), random.Random(1)
    press(console, "up")
    for _ in range(12):
        human_press(console, chance, "A", gap_ms)
    console.settle()
    assert console.table.match.draws == 12 and console.table.match.cards_of(0) == 3


def test_quick_taps_stop_at_the_end_of_the_match(ladder, boot, tmp_path):
    console, chance = near_the_end(boot, tmp_path, draws=38), random.Random(1)
    press(console, "up")
    for _ in range(8):
        human_press(console, chance, "A", 60)
    console.settle()
    assert shows(console, "You lose") and not console.system.errors


def test_the_rules_check_accepts_losses_and_a_pile_of_60_in_the_layout(ladder):
    assert len(list(rules.play("ladder"))) == rules.MATCHES


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("rules.py", "seats = 1", "seats = 2", "only a game of one seat can undo"),
        ("rules.py", "ALLOWS_UNDO = True\n\n    seats = 1", "", "classic.py is missing"),
        ("rules.py", "def personal_best", "def best", "Rules must define personal_best"),
        ("rules.py", "def standing(self, seat: int)", "def bankroll(self)", "best bankroll"),
        ("rules.py", "return 0 if self.cards_of(0) else 1", "return 2", "1 if won, 0 if lost"),
        ("rules.py", "return self.draws if", "return -1 if 1 else 0 if", "None or 0 to 999,999"),
        (
            "rules.py",
            "seats = 1",
            "seats, VARIANT = 1, 2",
            "VARIANT must be the index of an option",
        ),
        ("screen.py", "hand_table import TABLE_Y,", "set_table import SetTable as", "set MARK"),
    ],
)
def test_a_mistake_is_named(tefuda, tmp_path, file, old, new, complaint):
    path = shutil.copytree(LADDER, tmp_path / "ladder") / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new).replace("TABLE_Y + 1", "17"))
    status, _, errors = tefuda("check", path.parent)
    assert status == 1 and complaint in errors and errors.count("\n") == 1
