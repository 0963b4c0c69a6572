"""`tefuda check` fails a screen that shows a hidden card or cuts off a text, and no other."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from host_sim import boards
from host_sim.check import buttons, cut_text, screen
from host_sim.check.failures import CheckFailure
from host_sim.gamekit import registry, tours
from host_sim.sim import keys

FOLLOW = Path(__file__).parents[1] / "fixtures/follow"
IMPORTS = "from tefuda.pack import SEAT\n"
NEXT_HAND = "pack.nth(self.match.slots, SEAT + 1, 0)"
WIDE = 'from tefuda.baked import Place\nWIDE = Place(128)("Much too wide #", "とても ながい #")\n'
PRIVATE = """
class Rules(Rules):
    FIELDS, LAYOUT, PRIVATE = ("top", "bids"), "B4B", ("bids",)
    bids = [1, 2, 3, 0]
"""


def method(signature, *lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f"class Screen(Screen):\n    def {signature}:\n{body}"


def painting(*lines):
    return method("paint_table(self)", "super().paint_table()", *lines)


def writing(number):
    return painting(f"self.canvas.write(words.STOCK, 50, 20, 0, {number})  # here")


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Add text to a game's screen.py and rules.py, and play its first turn as the check does."""
    monkeypatch.chdir(tmp_path)

    def play(text, rules="", script="", **settings):
        folder = Path(shutil.copytree(FOLLOW, "follow"))
        for file, added in (("screen", IMPORTS + text), ("rules", rules), ("words", WIDE)):
            path = folder / f"{file}.py"
            path.write_text(f"{path.read_text(encoding='utf-8')}\n{added}", encoding="utf-8")
        with registry.including([folder]):
            key_presses = tours.enter("follow") + keys.parse(script)
            prompted = partial(screen.with_prompts, lambda simulator, game: iter(key_presses))
            settings["pace"] = "fast"
            buttons.record("follow", boards.DEFAULT, settings, prompted, repaints=True)

    return play


def failure(check, *arguments, **options):
    """The message of a check that fails. It must name any line that has "# here"."""
    with pytest.raises(CheckFailure) as caught:
        check(*arguments, **options)
    path = Path("follow/screen.py")
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        assert "# here" not in line or str(caught.value).startswith(f"{path}, line {number}: ")
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (painting(f"self.draw_card({NEXT_HAND} % 52, 90, 17)  # here"), "is drawn face up"),
        (method("fly_dealt_card(self, card)", "self.fly(card, 0, 0, 9, 9)  # here"), "flies face"),
        (writing(NEXT_HAND), "change places, but both are hidden from seat 0"),
    ],
    ids=["drawn", "flown", "named"],
)
def test_a_hidden_card_must_not_show(check, text, said):
    message = failure(check, text)
    assert said in message and "card " in message


def test_nobodys_hand_may_show_while_it_is_hidden(check):
    text = painting("self.draw_card(pack.nth(self.match.slots, SEAT + self.seat, 0), 9, 9)  # here")
    assert "while self.hidden is true" in failure(check, text, people="2")


def test_another_seats_private_item_must_not_show(check):
    assert "shows bids[2], which is 3" in failure(check, writing("self.match.bids[2]"), PRIVATE)


def test_what_the_seat_knows_may_show(check):
    shown = "class Rules(Rules):\n    def reveal(self, view, held):\n"
    shown += "        super().reveal(view, held)\n        view.slots[51] = TABLE\n"
    check(
        writing("self.match.bids[self.seat]") + painting("self.draw_card(51, 9, 9)"),
        PRIVATE + shown,
    )


def test_a_screen_that_differs_each_time_is_not_blamed_on_hidden_cards(check):
    check(painting("self.count = getattr(self, 'count', 0) + 1") + writing("self.count % 7"))


def test_text_that_appears_after_a_hesitation_must_fit(check):
    late = "if self.shows_keys and self.referee.moves: self.canvas.write(words.WIDE, 99, 9)  # here"
    text = method("paint_message_part(self)", late)
    assert '"Much too wide 0" is cut off by ' in failure(check, text, script="A")


def test_a_refusal_must_fit_in_japanese_too(check):
    text = method("refuse(self, card)", "self.say(words.WIDE, 1234567890)")
    message = failure(check, text, language="ja")
    assert message.startswith(str(Path("follow/words.py, line ")))
    assert '"とても ながい 1234567890" is cut off by' in message and "at the right" in message


@pytest.mark.parametrize(
    ("x", "y", "past"),
    [
        (-1, -1, {}),
        (125, 61, {}),
        (-3, -2, {"left": 2, "top": 1}),
        (126, 63, {"right": 1, "bottom": 2}),
    ],
)
def test_only_ink_counts_as_cut_off(x, y, past):
    assert cut_text.overhang(x, y, bytes([0, 0b110, 0b010, 0])) == past
