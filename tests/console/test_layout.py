"""What the tables look like: text stands clear, nothing is left behind, and they say enough."""

from itertools import islice

import pytest

from host_sim.build.guide import LANGUAGES
from host_sim.check import cut_text, repainting
from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack
from host_sim.sim import keys
from tests.support import (
    GAMES,
    boot_into,
    match_in_position,
    press,
    rows,
    screen_name,
    sevens_with,
    shows,
    uno_start,
)

in_each_language = pytest.mark.parametrize("language", LANGUAGES)
_HAND_Y = 45
_ALL_ROWS = (1 << 64) - 1
_HINT = 1 << 23  # the part that is a hint's label


def repaint(console):
    """Paint the whole screen afresh. Returns its pixels, its texts and its cards' marks.

    A text or a mark is (x, y, dark, columns).
    """
    canvas, texts, marks = console.console.ui.canvas, [], []
    stamp = canvas.stamp

    def noting_mark(sheet, mark, x, y, dark=0):
        stamp(sheet, mark, x, y, dark)
        if y >= _HAND_Y:
            marks.append((x, y, bool(dark), sheet[8 * mark : 8 * mark + 8]))

    cut_text.note_text(canvas, lambda text, _: texts.append(text))
    canvas.stamp = noting_mark
    pixels = repainting.repaint(console.console.ui)
    del canvas.write, canvas.compose, canvas.stamp
    return pixels, texts, marks


def stands_clear(pixels, x, y, dark, ink):
    """Whether the text is whole, with a clear pixel all round its ink. The edge counts as one."""
    wanted = {x + at: column << y for at, column in enumerate(ink) if column}
    if cut_text.overhang(x, y, ink):
        return False
    for at in range(max(x - 1, 0), min(x + len(ink) + 1, 128)):
        near = wanted.get(at - 1, 0) | wanted.get(at, 0) | wanted.get(at + 1, 0)
        column = int.from_bytes(pixels[at::128], "little") ^ _ALL_ROWS * dark
        if column & (near | near << 1 | near >> 1) != wanted.get(at, 0):
            return False
    return True


def is_whole(pixels, x, y, dark, ink):
    """Whether all of the text's or the mark's ink is there."""
    columns = (int.from_bytes(pixels[x + at :: 128], "little") for at in range(len(ink)))
    return all(
        (column ^ _ALL_ROWS * dark) >> y & wanted == wanted for column, wanted in zip(columns, ink)
    )


def check_text(console):
    """Check the text and the marks. A hint's label has a test of its own, and is left out."""
    screen = console.console.ui.screen
    parts, screen.parts = screen.parts, screen.parts & ~_HINT
    pixels, texts, marks = repaint(console)
    screen.parts = parts
    crowded = [text[:2] for text in texts if not stands_clear(pixels, *text)]
    assert not crowded, "\n".join([f"crowded text at {crowded}", *rows(pixels)])
    spoilt = [mark[:2] for mark in marks if not stands_clear(pixels, *mark)]
    assert not spoilt, "\n".join([f"overwritten marks at {spoilt}", *rows(pixels)])
    return repaint(console)[0] if parts & _HINT else pixels


def inspect(console, script):
    """Play, checking the text at each pause, and the whole screen whenever a key is wanted."""
    seen = set()

    def check_pause():
        table, canvas = console.console.ui.screen, console.console.ui.canvas
        frame = bytes(canvas._bitmap.data)
        if (
            table is not console.table
            or table.dirty_parts
            or table.motion.parts
            or canvas.has_sprite
        ):
            return
        if frame not in seen and table.motion.time_left > 600:
            seen.add(frame)
            check_text(console)
            canvas._bitmap.data[:], canvas.has_sprite = frame, False

    console.on_frame = check_pause
    for key_press in keys.parse("wait:1 " + script) if isinstance(script, str) else script:
        pixels = press(console, [key_press])
        afresh = check_text(console)
        assert pixels == afresh, "\n".join(["left behind", *rows(pixels), "", *rows(afresh)])
    assert not console.system.errors


def sit(boot, game, match, language="en"):
    return boot_into(boot(game, wait=False, language=language), match)


def poker(own, dealers, points=200):
    return match_in_position("poker", {"hands": [own.split(), dealers.split()], "points": points})


@pytest.mark.parametrize(("y", "clear"), [(0, False), (1, False), (2, True)])
def test_the_check_sees_text_that_touches_a_line(y, clear):
    pixels = bytes([1, 1 | 1 << y, 1]).ljust(1024, b"\0")
    assert stands_clear(pixels, 1, y, 0, b"\x01") == clear


@in_each_language
def test_the_menus_are_tidy(boot, language):
    inspect(boot(language=language), tours.every_screen())


@in_each_language
@pytest.mark.parametrize("game", GAMES)
def test_a_table_is_tidy(boot, game, language):
    console = boot(game, seed=3, language=language)
    inspect(console, islice(tours.playing(console), 20))
    inspect(console, "B down A right B up A A down A down A")


@in_each_language
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("uno", {"people": 3}),
        ("forty-one", {"people": 2}),
        ("pigs-tail", {"people": 2, "seats": 4, "hand": "playable"}),
        ("sevens", {"people": 2, "seats": 3}),
    ],
)
def test_a_shared_table_is_tidy(boot, game, options, language):
    inspect(boot(game, language=language, **options), "up A right A A up up A " * 4)


def _cards(colour):
    return " ".join(f"{colour}{number}" for number in range(10))


@in_each_language
def test_unos_longest_hands_and_largest_scores_are_tidy(boot, language):
    others = (_cards("R"), _cards("Y"), _cards("G"))
    match = match_in_position("uno", uno_start("B1 B2 B3 B4 B5 B6 B7 B8 B9 W1 W2", "B0", others))
    match.totals[:], match.round, match.pending = [488] * 4, 28, 16
    inspect(sit(boot, "uno", match, language), "left A up A left left")
    match = match_in_position("uno", uno_start("B1", "B0", others))
    match.totals[:], match.round = [488] * 4, 28
    console = sit(boot, "uno", match, language)
    inspect(console, "A A")
    assert shows(console, "533")


@in_each_language
def test_pokers_largest_sums_are_tidy(boot, language):
    match = poker("As Ah Ad Ac JK", "9h Th Jh Qh Kh", 888_880)
    console = sit(boot, "poker", match, language)
    inspect(console, "up right " * 4 + "up A up A A")
    assert shows(console, "999990")


@in_each_language
def test_forty_ones_fourth_round_has_its_total_and_the_deals_winner(boot, language):
    console = boot("forty-one", seed=3, language=language)
    press(console, tours.playing(console, rounds=4))
    inspect(console, "")
    match = console.table.match
    assert match.leader() == 1
    total = {"en": "Round 4 ended at {}", "ja": "ラウンド4: {}で おわり"}[language]
    assert shows(console, total.format(match.total))
    assert shows(console, {"en": "Deal 1 is won by COM1", "ja": "セット1は COM1の かち"}[language])


@pytest.mark.slow
def test_forty_ones_last_summary_and_result_are_tidy(boot):
    console = boot("forty-one", seed=3, language="ja")
    press(console, tours.playing(console))
    inspect(console, "A")
    assert shows(console, "A:もういちど")


def test_forty_one_lists_the_totals_that_score(boot):
    assert shows(boot("forty-one"), "★ at 1 11 21 31")


@in_each_language
@pytest.mark.parametrize("game", GAMES)
def test_a_turn_names_the_other_keys_only_at_first_and_after_a_wait(boot, game, language):
    console = boot(game, seed=3, language=language)
    menu = {"en": "▼:Menu", "ja": "▼:メニュー"}[language]
    assert shows(console, "A:") and shows(console, menu)
    while console.table.shows_keys or not is_ordinary_turn(console.table):
        press(console, [next(tours.playing(console))] if game == "klondike" else "up A")
    assert shows(console, "A:") and not shows(console, menu)
    press(console, "right wait:3000 left wait:3000")
    assert not shows(console, menu)
    inspect(console, "wait:1500 right left")
    assert shows(console, "A:") and shows(console, menu)


def is_ordinary_turn(table):
    """Whether a person is on turn, has a card to play, and faces no penalty."""
    is_forced = getattr(table, "stuck", False) or getattr(table.match, "pending", 0)
    return table.is_asking() and not is_forced


@pytest.mark.parametrize("game", ["uno", "sevens"])
def test_a_card_that_does_not_fit_is_not_offered(boot, game):
    uno = match_in_position("uno", uno_start("B5 G6", "B0"))
    console = sit(boot, game, uno if game == "uno" else sevens_with("8s Kh", "Qh", "Jh", "Th"))
    for fits in (False, True, False):
        inspect(console, "right")
        assert shows(console, "A:Play") == fits


@pytest.mark.parametrize(("hand", "prompt"), [("G5 G6", "A:Draw 2"), ("GD G6", "A:Play")])
@pytest.mark.parametrize(("direction", "cause"), [(1, "COM3's +2"), (-1, "COM1's +2")])
def test_uno_says_who_has_made_a_person_draw(boot, hand, prompt, direction, cause):
    match = match_in_position("uno", uno_start(hand, "BD") | {"direction": direction})
    match.pending = 2
    console = sit(boot, "uno", match)
    assert shows(console, prompt) and shows(console, cause)
    assert shows(console, "▲:Draw") == (prompt == "A:Play")


def test_forty_one_draws_a_kings_value_on_the_king(boot):
    start = {"hands": [["Ks", "6s"], ["3s", "4s"]], "table": "5c", "dealer": 1}
    console = sit(boot, "forty-one", match_in_position("forty-one", start))
    inspect(console, "right A")
    assert shows(console, "K=5")


@pytest.mark.parametrize(
    ("points", "bet", "start"), [(200, 120, 10), (200, 100, 10), (200, 90, 90), (20, 10, 10)]
)
def test_pokers_bet_starts_at_every_point_only_if_that_is_the_least(boot, points, bet, start):
    console = sit(boot, "poker", poker("2s 9s Kd 8c 5s", "9h Th Jh Qh Kh", points))
    press(console, "right " * (bet // 10 - 1) + "A up A A")
    assert shows(console, f"◀ {start} ▶") and shows(console, "All in") == (points - bet == start)
    press(console, "right " * 12)
    assert shows(console, "All in")


@pytest.mark.parametrize(("seat", "message"), [(0, "Won 10"), (1, "Lost 10")])
def test_pokers_showdown_compares_the_scores(boot, seat, message):
    hands = ["9h Th Jh Qh Kh", "2s 3s 4s 5s 7s"]
    console = sit(boot, "poker", poker(hands[seat], hands[1 - seat], 200))
    press(console, "A up A")
    assert shows(console, f"{message}: 813 beats 507")
    assert shows(console, "Score 813") and shows(console, "Score 507")


def test_pokers_game_over_crowns_nobody(boot):
    console = sit(boot, "poker", poker("2s 9s Kd 8c 5s", "9h Th Jh Qh Kh", 10))
    press(console, "A up A A")
    assert shows(console, "Game over") and not shows(console, "♛")


def test_uno_gives_its_keys_and_its_round(boot):
    console = sit(boot, "uno", match_in_position("uno", uno_start("B5 G6", "B0")))
    assert all(shows(console, text) for text in ("▲:Draw", "▼:Menu", "Round 1"))


def test_uno_says_when_no_card_fits_and_how_to_cancel_a_colour(boot):
    console = sit(boot, "uno", match_in_position("uno", uno_start("G5 G6", "B0")))
    assert shows(console, "None fits. A:Draw 1")
    press(console, "down")
    assert screen_name(console) == "PauseMenu"
    console = sit(boot, "uno", match_in_position("uno", uno_start("W1 G6", "B0")))
    press(console, "A")
    assert shows(console, "▼:Cancel")
    press(console, "down")
    assert shows(console, "A:Play") and shows(console, "▼:Menu")


def test_naming_a_colour_starts_on_the_longest(boot):
    console = sit(boot, "uno", match_in_position("uno", uno_start("W1 G6 Y7 Y8", "B0"), people=4))
    press(console, "up A A")
    assert console.table.match.colour == 3


def test_poker_sorts_the_hand_and_swaps_the_card_under_the_pointer(boot):
    console = sit(boot, "poker", poker("2s 9h Kd 9c 5s", "3h 4h 7d Js Qc"))
    table = console.table
    before = list(table.match.hand(0))
    assert list(table.places[0]) == [1, 3, 2, 4, 0]
    press(console, "A right right A up A")
    assert set(before) - set(table.match.hand(0)) == {before[2]}


@pytest.mark.parametrize(
    ("own", "change"),
    [("As Ah Ad Ac JK", "Won 30"), ("2s 9h Kd 8c 5s", "Lost 30")],
)
def test_pokers_showdown_gives_the_change_even_after_a_power_cut(boot, own, change):
    console = sit(boot, "poker", poker(own, "3h 4h 7h Jh Qh"))
    pixels = press(console, "right right A up A")
    assert shows(console, change) and shows(console, "A:Next")
    assert boot(flash=console.flash.folder).pixels() == pixels


@in_each_language
def test_who_comes_last_is_not_told_of_a_draw(boot, language):
    match = match_in_position("uno", uno_start("B1", "B0", ("R1", "Y1", "G9")))
    match.totals[:] = 400, 10, 10, 499
    console = sit(boot, "uno", match, language)
    inspect(console, "A A")
    assert shows(console, {"en": "You lose", "ja": "あなたの まけ"}[language])


@pytest.mark.slow
@in_each_language
def test_pigs_tail_gives_its_goal_and_is_tidy_to_the_end(boot, language):
    console = boot("pigs-tail", language=language, seats=4)
    assert shows(console, {"en": "Fewest cards", "ja": "すくない"}[language])
    inspect(console, tours.playing(console))
    assert max(pack.count(console.table.match.slots, pack.SEAT + seat) for seat in range(4)) > 9


@in_each_language
def test_sevens_warns_of_the_pass_that_drops_out(boot, language):
    console = boot("sevens", seed=5, language=language, passes=1)
    warning = {"en": "A:Drop out", "ja": "A:しっかく"}[language]
    inspect(console, "up")
    assert not shows(console, warning)
    inspect(console, "A up")
    assert shows(console, warning)
    inspect(console, "A")
    assert console.table.match.passes[0] == -1


def test_sevens_names_the_card_that_a_refused_one_waits_for(boot):
    console = sit(boot, "sevens", sevens_with("8s Kh", "Qh", "Jh", "Th"))
    inspect(console, "right A")
    assert shows(console, "♡10 comes first")


@in_each_language
def test_sevens_longest_hand_is_tidy(boot, language):
    console = boot("sevens", seed=4, seats=3, language=language)
    assert console.table.hand.count == 18
    inspect(console, "left up")


def test_the_check_sees_cards_that_overwrite_each_other(boot):
    console = boot("sevens", seed=4, seats=3)
    console.table.hand._pitch = 5
    with pytest.raises(AssertionError, match="overwritten marks"):
        check_text(console)


def test_sevens_longest_hand_never_scrolls(boot):
    console = boot("sevens", seed=5, seats=3)
    hand = console.table.hand
    assert hand.count >= 17
    cards = rows(console.pixels())[44:]
    pointers = set()
    for _ in range(hand.count):
        pixels = rows(press(console, "right"))
        assert pixels[44:] == cards
        pointers.add(pixels[40])
    assert len(pointers) == hand.count


@pytest.mark.parametrize("games", [5, 9])
def test_the_launchers_scroll_bar_clears_the_art(boot, games):
    console = boot()
    art = [row[83:126] for row in rows(console.pixels())[:55]]
    launcher = console.console.ui.screen
    launcher.rows[:0] = launcher.rows[:1] * (games + 1 - len(launcher.rows))
    launcher.repaint()
    inspect(console, keys.parse("up down"))
    pixels = rows(console.pixels())
    assert pixels[21][125:] == ".##"
    assert [row[83:126] for row in pixels[:55]] == art


@in_each_language
@pytest.mark.parametrize("game", GAMES)
def test_a_hints_label_covers_no_prompt_mark_or_pointer(boot, game, language):
    console, hints = boot(game, seed=3, language=language), 0
    for key_press in islice(tours.playing(console), 6):
        if console.table.is_asking() and not getattr(console.table, "is_naming", False):
            pixels = press(console, "B down A")
            table, hints = console.table, hints + 1
            assert table.parts & _HINT
            table.parts ^= _HINT
            bare, texts, marks = repaint(console)
            for x, y, dark, ink in texts + marks:
                is_own_name = (x >= 103 and 40 <= y < 48) and game in ("uno", "forty-one")
                assert is_own_name or is_whole(pixels, x, y, dark, ink), "\n".join(rows(pixels))
            has_hand = game not in ("pigs-tail", "klondike")
            pointer = has_hand and "#########" in rows(bare)[40][:102]
            assert not pointer or ".#########." in f".{rows(pixels)[40]}."
        press(console, [key_press])
    assert hints > 1


def test_a_hint_has_a_label_until_the_next_key_and_keeps_its_cursor(boot):
    console = boot("pigs-tail")
    hinted = rows(press(console, "B down A"))
    place, top = console.table.place, console.table.hint_y
    assert shows(console, "Hint: press A")
    after = rows(press(console, "right left"))
    assert after[:top] + after[top + 8 :] == hinted[:top] + hinted[top + 8 :]
    assert console.table.place == place and not shows(console, "Hint")


def test_poker_says_what_a_does_to_the_card_under_the_cursor(boot):
    console = boot("poker")
    for key, action in [("A", "A:Discard"), ("A", "A:Keep it"), ("up", "A:Swap")]:
        press(console, key)
        assert shows(console, action)
    assert shows(console, "Swap 1")
    press(console, "down")
    assert shows(console, "A:Keep it") and shows(console, "▲ then A")


def test_forty_ones_refusal_goes_with_the_cursor(boot):
    console = boot("forty-one", seed=3)
    for key_press in tours.playing(console):
        table = console.table
        fits = [table.can_play(table.hand.card(at)) for at in range(table.hand.count)]
        if table.is_asking() and any(fits) and not all(fits):
            break
        press(console, [key_press])
    assert any(fits) and not all(fits)
    for _ in fits:
        press(console, "right A" if not fits[(table.hand.cursor + 1) % len(fits)] else "right")
        assert shows(console, "is over 41") != fits[table.hand.cursor]
