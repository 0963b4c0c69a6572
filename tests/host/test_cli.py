"""What holds for every command: its streams, absurd files, and two copies at once."""

import json
import os
import subprocess
import sys

import pytest

from host_sim import paths
from host_sim.arena import contest
from host_sim.errors import BadInput
from host_sim.sim import keys, lock
from tests.support import saved_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
WIRING = (paths.BOARDS / "youmaketech.toml").read_text()


def command(*arguments, redirect="", **options):
    line = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, "-m", "host_sim", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(line, cwd=paths.PACKAGE.parent, check=False, **options)


@pytest.fixture
def differing(tefuda, tmp_path):
    path = tmp_path / "記録.jsonl"
    tefuda("arena", "poker", "--seats", "classic,classic", "--matches", 1, "--record", path)
    line = path.read_text().splitlines()[0]
    path.write_text(f"{line}\n" * 100 + json.dumps({**json.loads(line), "states": []}))
    return path


@posix
def test_no_stream_changes_the_status_or_gives_a_traceback(differing):
    reader, writer = os.pipe()
    os.close(reader)
    for options in (
        {"stdout": writer},
        {"redirect": "<&- >&-"},
        {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}},
    ):
        result = command("replay", differing, **options)
        assert result.returncode == 1
        assert result.stderr.endswith(b"records differ)\n") and result.stderr.count(b"\n") == 1
    for options in ({"stderr": writer}, {"redirect": "2>&-"}):
        result = command("replay", "nowhere", **options)
        assert (result.returncode, result.stdout) == (2, b"")
    assert command("--help", stdout=writer).returncode == 0
    os.close(writer)


@posix
@pytest.mark.parametrize(
    "writer",
    ["arena poker --seats classic,classic --matches 9 --record", "run --keys A --wav"],
    ids=["arena", "run"],
)
def test_a_file_that_is_a_broken_pipe_is_a_failure(writer):
    reader, pipe = os.pipe()
    os.close(reader)
    result = command(*writer.split(), f"/dev/fd/{pipe}", pass_fds=[pipe])
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.endswith(b"Broken pipe\n") and result.stderr.count(b"\n") == 1
    os.close(pipe)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_failure():
    result = command("boards", redirect=">/dev/full")
    assert result.returncode == 1 and result.stderr.count(b"\n") == 1


@pytest.mark.parametrize(
    ("reader", "text", "advice"),
    [
        ("run --keys-file", "x" * 4_000_000, "use up, down"),
        ("run --keys-file", "x/" * 2_000_000, "use up, down"),
        ("run --board", "x" * 60_000 + " = 1", "use display"),
        ("replay", json.dumps({"game": "x " * 10**6, "start": {}, "moves": []}), "games are uno"),
    ],
    ids=["a word", "slashes", "a key", "words"],
)
def test_an_enormous_value_gets_a_short_message(refused, tmp_path, reader, text, advice):
    (tmp_path / "file").write_text(text)
    complaint = refused(*reader.split(), tmp_path / "file")
    assert advice in complaint and len(complaint) < 450


def test_only_image_and_bench_need_littlefs(tefuda, monkeypatch):
    paths_to = [path.relative_to(paths.PACKAGE.parent) for path in paths.PACKAGE.rglob("*.py")]
    modules = [
        ".".join(path.with_suffix("").parts)
        for path in paths_to
        if not {"on_pico", "on_micropython", "file_system.py", "player.py", "port.py"}
        & {*path.parts}
    ]
    script = f"import sys; sys.modules['littlefs'] = None; import {', '.join(modules)}"
    subprocess.run([sys.executable, "-c", script], cwd=paths.PACKAGE.parent, check=True)
    monkeypatch.setitem(sys.modules, "littlefs", None)
    for line in ("image --micropython in.uf2 --out out.uf2", "bench"):
        status, _, errors = tefuda(*line.split())
        assert status == 1 and "pip install littlefs-python" in errors


@pytest.mark.parametrize("name", ["play", "run"])
def test_a_second_copy_says_so_and_writes_nothing(tefuda, tmp_path, name):
    assert tefuda("run", "--flash", tmp_path, "--game", "uno")[0] == 0
    before = saved_files(tmp_path)
    with lock.lock_flash(tmp_path):
        result = tefuda(name, "--flash", tmp_path, "--game", "uno", "--set", "language=ja")
    assert result[0] == 1 and "another Tefuda is already running" in result[2]
    assert saved_files(tmp_path) == before
    assert tefuda("run", "--flash", tmp_path)[0] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "[" * 1000, "nested too deeply"),
        ("a = " + "{a=" * 1000, "nested too deeply"),
        ("a." * 30000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "too many digits"),
        (WIRING.replace("= 14", "= 0x" + "f" * 5000), "too many digits"),
    ],
    ids=range(5),
)
def test_an_absurd_board_file(refused, tmp_path, text, cause):
    (tmp_path / "b.toml").write_text(text)
    assert cause in refused("run", "--board", tmp_path / "b.toml")


@pytest.mark.parametrize("reader", ["run --keys-file", "run --board", "replay"])
def test_a_file_that_is_not_utf_8(refused, tmp_path, reader):
    (tmp_path / "file").write_bytes("\r\n\r\n右\r\n".encode("shift_jis"))
    complaint = refused(*reader.split(), tmp_path / "file")
    assert "line 3" in complaint and "save it as UTF-8" in complaint


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_a_byte_order_mark_and_other_line_endings_change_nothing(tefuda, tmp_path, newline):
    for name, text in (("keys", "down # 下へ\nA"), ("b.toml", f"# 配線\n{WIRING}")):
        (tmp_path / name).write_bytes(text.replace("\n", newline).encode("utf-8-sig"))
    result = tefuda("run", "--keys-file", tmp_path / "keys", "--board", tmp_path / "b.toml")
    assert result == tefuda("run", "--keys", "down A")


@pytest.mark.parametrize("key", ["A", "hold:A:60"])
def test_the_limit_of_a_day_counts_a_keys_release(key):
    assert len(keys.parse(f"wait:{keys.MAX_SCRIPT_MS - 120} {key}")) == 2
    with pytest.raises(BadInput, match="24 hours"):
        keys.parse(f"wait:{keys.MAX_SCRIPT_MS - 119} {key}")


def test_the_arena_plans_only_a_few_batches_ahead_of_its_record(monkeypatch):
    planned = []

    def counted(*bounds):
        planned.append(bounds)
        assert len(planned) < 20
        return range(*bounds)

    class FullDisk:
        def writelines(self, _):
            raise OSError("full")

    monkeypatch.setattr(contest, "range", counted, raising=False)
    arranged = contest.make_contest("poker", "random,random", {}, 0, recording=True)
    with pytest.raises(OSError, match="full"):
        contest.run(arranged, contest.MAX_MATCHES, FullDisk(), workers=1)
