import json
import tracemalloc
import wave

import pytest
from PIL import Image, ImageSequence

from host_sim.frontends import media
from host_sim.frontends.gif import GifRecorder
from host_sim.sim import keys
from tests.support import saved_files


@pytest.fixture
def run(tefuda):
    def summary(*arguments):
        status, output, _ = tefuda("run", "--json", *arguments)
        assert status == 0
        return json.loads(output)

    return summary


def test_the_summary(run):
    launcher, game = run("--keys", ""), run("--seed", 1, "--keys", "A A wait:9000")
    assert list(game) == ["game", "slots", "screen", "rounds", "bus_bytes", "errors"]
    assert (launcher["game"], launcher["slots"], launcher["rounds"]) == (None, None, 0)
    assert (game["game"], len(game["slots"]), game["errors"]) == ("uno", 120, 0)
    assert game["screen"] != launcher["screen"] and game["bus_bytes"] > launcher["bus_bytes"]
    assert run("--seed", 1, "--game", "UNO")["slots"] == game["slots"]
    assert run("--seed", 2, "--game", "uno")["slots"] != game["slots"]
    assert run("--game", "uno")["slots"] != run("--game", "uno")["slots"]


def test_rounds_and_errors_are_counted(run):
    hand = "A wait:400 up A wait:9000 A wait:5000 "
    assert run("--game", "poker", "--keys", hand * 2)["rounds"] == 2


def test_a_key_that_the_board_lacks_is_ignored(run):
    assert (
        run("--board", "picoboy", "--keys", "A B")["screen"]
        == run("--board", "picoboy", "--keys", "A")["screen"]
    )


def test_the_flash_folder_carries_a_match_to_the_next_run(run, tmp_path):
    first = run("--game", "forty-one", "--flash", tmp_path / "new", "--keys", "A wait:5000")
    assert run("--flash", tmp_path / "new")["slots"] == first["slots"]


def test_a_keys_file_as_people_save_it(run, tmp_path):
    (tmp_path / "keys").write_bytes(b"\xef\xbb\xbf# mine\r\nDOWN\r\n\r\na, Wait:100\r\n")
    assert run("--keys-file", tmp_path / "keys") == run("--keys", "down A wait:100")


def test_picture_film_and_sound(run, tmp_path):
    png, gif, wav = (tmp_path / f"out.{kind}" for kind in ("png", "gif", "wav"))
    run("--seed", 1, "--keys", "A A wait:9000", "--screenshot", png, "--gif", gif, "--wav", wav)
    with Image.open(png) as still, Image.open(gif) as film, wave.open(str(wav)) as sound:
        assert still.size == (512, 256) and film.n_frames > 50
        film.seek(film.n_frames - 1)
        assert film.convert("RGB").tobytes() == still.convert("RGB").tobytes()
        assert 9.2 < sound.getnframes() / sound.getframerate() < 9.5
        assert any(sound.readframes(sound.getnframes()))


def test_a_gif_has_every_frame_and_is_written_as_it_goes(boot, tmp_path):
    consoles = boot("uno", brightness="low"), boot()
    panels, expected, sizes = [each.handheld.panel for each in consoles], [], []

    def capture():
        recorder.capture()
        pictures = [media.screenshot(panel, 2) for panel in panels]
        expected.append(media.side_by_side(pictures).convert("RGB").tobytes())
        sizes.append(file.tell())

    with (tmp_path / "out.gif").open("wb") as file:
        recorder = GifRecorder(file, panels, 20, scale=2)
        consoles[0].on_frame = capture
        consoles[0].play(keys.parse("right right B down wait:300"))
        recorder.finish()
    with Image.open(tmp_path / "out.gif") as gif:
        shown = [
            pixels
            for frame in ImageSequence.Iterator(gif)
            for pixels in [frame.convert("RGB").tobytes()] * (frame.info["duration"] // 20)
        ]
        assert len(set(sizes)) == gif.n_frames > 4
    assert shown == [*expected, expected[-1]]


def test_a_long_silence_takes_no_memory(tmp_path):
    tracemalloc.start()
    with (tmp_path / "out.wav").open("wb") as file:
        media.write_wav(file, [], 600_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000 and (tmp_path / "out.wav").stat().st_size == 44 + 600 * 2 * media.RATE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--keys jump", "no key 'jump'"),
        ("--keys hold:A", "'hold:A'"),
        ("--keys wait:-5", "'wait:-5'"),
        ("--keys wait:99999999999", "limit of 24 hours"),
        ("--keys-file nowhere.txt", "cannot read nowhere.txt"),
        ("--game chess", "no game 'chess'"),
        ("--board nothing", "no board 'nothing'"),
        ("--seed x", "--seed"),
        ("--set deck", "NAME=VALUE"),
        ("--set language=ja --set deck=57", "deck cannot be '57'"),
        ("--set language=fr", "language cannot be 'fr'"),
        ("--set colour=red", "no setting 'colour'"),
        ("--game poker --set deck=56", "poker has no option 'deck'"),
        ("--game forty-one --set people=3", "people cannot be '3'"),
        ("--game uno --screenshot no/where.png", "no folder no"),
        ("--fault gremlins", "no fault 'gremlins'"),
    ],
)
def test_bad_input_is_named_and_changes_no_save(run, refused, tmp_path, arguments, cause):
    run("--game", "uno", "--flash", tmp_path)
    before = saved_files(tmp_path)
    assert cause in refused("run", "--flash", tmp_path, *arguments.split())
    assert saved_files(tmp_path) == before


def test_a_crash_gives_the_summary_and_status_1(tefuda):
    status, output, errors = tefuda("run", "--json", "--fault", "crash=0")
    assert (status, json.loads(output)["errors"]) == (1, 1)
    assert errors.startswith("Traceback")
