"""Downloading and restoring saves, on both pages and between them."""

import base64
import datetime
import json
import struct
import zlib
from pathlib import Path

from playwright.sync_api import expect

from host_sim.build.folder import write_files
from host_sim.gamekit import tours
from host_sim.sim import keys
from tests.real.pty_board import Flash
from tests.real.site.actions import answer, choose, downloaded
from tests.real.site.player_page import CLOCK, STORAGE, assert_alike, noted, type_keys
from tests.real.test_upgrade import switch_on
from tests.real.trees import built
from tests.support import with_header_and_crc

FIXTURES = Path(__file__).parents[2] / "saves"
RELEASED = FIXTURES / "backup-1.json"
STICK, SETTINGS = "tefuda-saves/settings+stick.1", "tefuda-saves/settings.1"
CALIBRATION = {STICK: (FIXTURES / "stick-format-1" / STICK).read_bytes()}
NOON = datetime.datetime(2027, 3, 9, 12, tzinfo=datetime.UTC)


def saves_in(flash):
    return {path: data for path, data in flash.files().items() if path.startswith("tefuda-saves/")}


def files_of(backup):
    files = json.loads(backup.read_text())["files"]
    return {path: base64.b64decode(data) for path, data in files.items()}


def backup_of(saves, place="board"):
    """Return the text of a backup, as docs/developing/save-format.md describes one."""
    files = {path: base64.b64encode(saves[path]).decode() for path in sorted(saves)}
    crc = zlib.crc32(",".join([place, *(f"{path},{files[path]}" for path in files)]).encode())
    return json.dumps(
        {"format": "tefuda-saves", "version": 1, "from": place, "files": files, "crc32": crc}
    )


def settings(serial, *choices):
    data = b"TF" + struct.pack("<BI", 2, serial) + bytes(choices)
    return {f"tefuda-saves/settings.{serial % 2}": data + struct.pack("<I", zlib.crc32(data))}


def test_a_match_moves_from_the_browser_to_a_board_and_back(player, installer, tmp_path, boot):
    asking = "navigator.storage.persist = async () => { window.asked = true; };"
    first, simulator = (
        player(CLOCK + asking, timezone_id="Pacific/Auckland"),
        boot(wiring="haute42"),
    )
    type_keys(first, simulator, tours.enter("uno"))
    assert first.evaluate("asked")
    first.clock.set_fixed_time(NOON)
    backup = downloaded(first, "#download", tmp_path)
    assert backup.name == "tefuda-saves-browser-2027-03-10.json"  # the day where the user is
    assert datetime.datetime.fromisoformat(json.loads(backup.read_text())["date"]) == NOON

    # The board is mounted upside down, and has a match of its own.
    theirs = boot("poker", flip="yes").saves() | {"tefuda-saves/crash.log": b"kept"} | CALIBRATION
    page, flash = installer(timezone_id="UTC"), Flash(tmp_path / "flash", built() | theirs)
    with page.connected(flash):
        for button in ("Cancel", "Restore"):
            assert saves_in(flash) == theirs
            choose(page, "#restore", backup)
            assert page.answer(button) == [
                "Restore the saves that were taken from a browser on 2027-03-09?",
                "Lost: Draw poker (0 played, and a saved match)",
                "Replaced: Settings",
                "Added: UNO (0 played, and a saved match)",
                "Flip screen, Panel and a stick’s calibration stay as they are.",
            ]
        assert page.outcome() == "The saves are restored."
        restored = flash.files()
        backup = downloaded(page, "#download", tmp_path)
        assert backup.name.startswith(f"tefuda-saves-console-{b'sh'.hex()}-") and page.outcome()
        assert "back as they were" in page.press("#undo") and saves_in(flash) == theirs
    expect(page.locator("#undo")).to_be_hidden()
    shown, files = switch_on(Flash(tmp_path / "copy", restored), tmp_path / "stand-ins")
    assert shown.strip() == boot(flash=simulator.flash.folder, flip="yes").pixels().hex()
    assert files.keys() - built().keys() == {
        *(f"tefuda-saves/{name}" for name in ("uno.1", "settings.1", "crash.log")),
        STICK,
    }

    other = player()
    choose(other, "#restore", backup)
    answer(other, "Restore")
    noted(other, "The saves are restored.")
    assert_alike(other, simulator)
    assert "stick" not in str(other.evaluate(STORAGE))


def test_hardware_settings_return_only_to_their_own_console(installer, tmp_path):
    ours = settings(5, 0, 0, 0, 0, 0, 0, 0) | settings(6, 1, 2, 0, 0, 1, 2, 3) | CALIBRATION
    theirs = settings(7, 0, 0, 0, 0, 1, 1, 1) | settings(8, 0, 0, 0, 0, 2, 4, 5)
    damaged = {"tefuda-saves/uno.1": b"cut short", "tefuda-saves/settings+stick.0": bytes(2000)}
    page = installer()
    with page.connected(Flash(tmp_path / "flash", built() | ours | damaged)):
        backup = downloaded(page, "#download", tmp_path)
        _, uno, stick = page.outcome().split("\n\n")
    assert uno == "The save of “UNO” is damaged, and is left out."
    assert stick.startswith("One of the two copies of “The stick’s calibration” is damaged.")
    assert files_of(backup) == ours

    for name, expected in (("other", settings(1, 1, 2, 0, 0, 2, 4, 5)), ("flash", ours)):
        flash = Flash(tmp_path / name, built() | theirs)
        with page.connected(flash):
            choose(page, "#restore", backup)
            page.answer("Restore")
        assert saves_in(flash) == expected


def test_a_released_backup_opens_whole_and_an_undo_after_play_asks(player, tmp_path, boot):
    page = player()
    type_keys(page, boot(), tours.enter("poker"))
    before = page.evaluate(STORAGE)
    choose(page, "#restore", RELEASED)
    lines = answer(page, "Restore")
    assert lines[0] == "Restore the saves that were taken from a console?"
    assert lines[1].startswith("Replaced: Draw poker (0 played, and a saved match) → Draw poker (7")
    noted(page, "The saves are restored.")
    stored = {path: base64.b64decode(data) for path, data in page.evaluate(STORAGE).items()}
    games = {path: data for path, data in files_of(RELEASED).items() if "/settings" not in path}
    assert stored.items() > games.items() and len(games) == 12
    write_files(files_of(RELEASED), tmp_path)
    assert_alike(page, simulator := boot(flash=tmp_path))

    type_keys(page, simulator, keys.parse("B up A"))  # back to the list of games, which is saved
    page.locator("#undo").press("Enter")
    assert "has been played since" in answer(page, "Undo")[0]
    noted(page, "back as they were")
    expect(page.locator("#notes")).to_be_focused()
    assert page.evaluate(STORAGE) == before

    # Format 1 of the settings is shorter, and ends with the name of the game to resume.
    old = {SETTINGS: with_header_and_crc(1, bytes([1, 2, 0, 0, 1, 2]) + b"uno")}
    (tmp_path / "old.json").write_text(backup_of(old))
    choose(page, "#restore", tmp_path / "old.json")
    answer(page, "Restore")
    noted(page, "The saves are restored.")
    copies = [base64.b64decode(data)[7:-4] for data in page.evaluate(STORAGE).values()]
    assert bytes([1, 2, 0, 0, 0, 0, 0]) + b"uno" in copies


def test_a_bad_backup_is_refused_and_changes_nothing(player, installer, tmp_path, boot):
    first, page, flash = player(), installer(), Flash(tmp_path / "flash", built())
    first.locator("#download").click()
    noted(first, "no saves yet")
    type_keys(first, boot(), tours.enter("uno"))
    text = downloaded(first, "#download", tmp_path).read_text()
    save = json.loads(text)["files"]["tefuda-saves/uno.1"]
    flipped = base64.b64encode(base64.b64decode(save)[:-1] + b"?").decode()
    before = first.evaluate(STORAGE)
    with page.connected(flash):
        for bad, complaint in [
            (text[: len(text) // 2], "is damaged"),
            ("", "not a backup"),
            (text.replace(save, flipped), "is damaged"),
            ('{"name": "tefuda"}', "not a backup"),
            (text.replace("uno.1", "poker.1"), "is damaged"),
            (text.replace('"version": 1', '"version": 2'), "newer Tefuda"),
            (text.replace("uno.1", "../main.py"), "is damaged"),
            (backup_of({"tefuda-saves/uno.1": with_header_and_crc(5, bytes(36))}), "newer Tefuda"),
            (text + " " * 300_000, "over 256 KB"),
            (backup_of({SETTINGS: with_header_and_crc(3, bytes(7))}), "newer Tefuda"),
        ]:
            (tmp_path / "bad.json").write_text(bad)
            choose(first, "#restore", tmp_path / "bad.json")
            expect(first.locator("#notes")).to_contain_text(complaint)
            choose(page, "#restore", tmp_path / "bad.json")
            expect(page.locator("#status")).to_contain_text(complaint)
    assert first.evaluate(STORAGE) == before and flash.files() == built()

    (tmp_path / "windows.json").write_text(text, "utf-8-sig", newline="\r\n")
    choose(first, "#restore", tmp_path / "windows.json")
    assert answer(first, "Cancel")[1:] == ["No save would change."]
