"""`tefuda image`, on images that hold MicroPython's binary info and none of its code."""

import json

import pytest

from host_sim import boards, paths
from host_sim.build import tree
from tests import runtimes, uf2s
from tests.real import unix_port
from tests.real.trees import built
from tests.uf2s import FLASH, LEADER, RISC_V, RP2040, RP2350, program, uf2

LittleFS = runtimes.littlefs().LittleFS
IMAGES = {
    "pico": (RP2040, 0x100A0000, 352),
    "pico-w": (RP2040, 0x1012C000, 212),
    "pico-2": (RP2350, 0x10100000, 768),
    "pico-2-w-risc-v": (RISC_V, 0x10180000, 640),
    "16-mb": (RP2040, 0x10100000, 3840),
}
PICO = uf2(program())


@pytest.fixture(autouse=True)
def build_once(monkeypatch, tmp_path):
    files = built()
    monkeypatch.setattr(tree, "build", lambda *_, **__: files)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def joined(tefuda, tmp_path):
    def join(data):
        (tmp_path / "in.uf2").write_bytes(data)
        status, said, errors = tefuda("image", "--micropython", "in.uf2", "--out", "out.uf2")
        assert (status, errors) == (0, "")
        assert (
            "only for a blank board" in said and "To upgrade a console, use `tefuda flash`" in said
        )
        return (tmp_path / "out.uf2").read_bytes()

    return join


@pytest.mark.parametrize(("family", "start", "sectors"), IMAGES.values(), ids=IMAGES)
def test_it_is_one_numbering_of_whole_sectors(joined, family, start, sectors):
    code = program(drive=(start, sectors))
    data = joined(uf2(code, family))
    assert data.startswith(LEADER) == (family != RP2040)
    blocks = uf2s.blocks(data := data.removeprefix(LEADER))
    assert data == b"".join(
        uf2s.block(*block, number, len(blocks), family) for number, block in enumerate(blocks)
    )
    addresses = [address for address, _ in blocks]
    assert addresses == [at + 256 * n for at in sorted(set(addresses[::16])) for n in range(16)]
    assert all(at % 4096 == 0 for at in addresses[::16])
    assert b"".join(page for at, page in blocks if at < start) == code.ljust(8192, b"\xff")
    assert start in addresses and addresses[-1] < start + 4096 * sectors
    assert len(data) < 2 * 1024 * 1024


def well_used(sectors):
    """A drive whose every sector is a folder's, and newer than any that the image holds."""
    old = LittleFS(block_size=4096, block_count=4, read_size=32, prog_size=256, cache_size=1024)
    for _ in range(200):
        with old.open("leftover", "wb") as file:
            file.write(b"old")
    return old.context.buffer[:4096] * sectors


@pytest.mark.parametrize("image", ["pico", "pico-w", "pico-2"])
def test_micropython_mounts_it_over_an_older_file_system(joined, tmp_path, image):
    family, start, sectors = IMAGES[image]
    flash = bytearray(start - FLASH) + well_used(sectors)
    uf2s.write_to_flash(joined(uf2(program(drive=(start, sectors)), family)), flash)
    (tmp_path / "drive").write_bytes(flash[start - FLASH :])
    found = json.loads(unix_port.run("mount.py", tmp_path, heap="32M"))
    files = {path: bytes.fromhex(data) for path, data in found.items()}
    assert files == built()


def test_the_same_inputs_give_the_same_bytes_and_a_joined_file_can_be_joined_again(joined):
    first = joined(PICO)
    assert joined(PICO) == first == joined(first)


REFUSALS = {
    "empty": (b"", "is not a UF2 file"),
    "web page": (b"<html>" * 512, "is not a UF2 file"),
    "cut in a block": (PICO[:-100], "damaged or incomplete"),
    "cut in the first": (PICO[:100], "damaged or incomplete"),
    "cut between blocks": (PICO[:-512], "damaged or incomplete"),
    "a block lost": (PICO[:512] + bytes(512) + PICO[1024:], "damaged or incomplete"),
    "two chips": (PICO + uf2(program(), RP2350), "holds several images"),
    "two chips, the RP2350 first": (uf2(program(), RP2350) + PICO, "holds several images"),
    "SAMD21": (uf2(program(), 0x68ED2B88), "another chip"),
    "no binary info": (uf2(bytes(4096)), "is not MicroPython;"),
    "another program": (uf2(program(name="GP2040-CE")), "not MicroPython but 'GP2040-CE'"),
    "1.26": (uf2(program(version="v1.26.1")), "too old: it is MicroPython 1.26"),
    "1.9": (uf2(program(version="v1.9")), "too old"),
    "a fork": (uf2(program(version="v1.20.0-3100.g1234567")), "`tefuda flash`, which asks"),
    "an older fork": (uf2(program(version="v1.19.1-9-g1234567")), "`tefuda flash`, which asks"),
    "no release": (uf2(program(version="5eb1c0d")), "which release"),
    "no drive": (uf2(program(drive=None)), "where in flash"),
    "drive beyond flash": (uf2(program(drive=(0x10F00000, 512))), "where in flash"),
    "FAT": (uf2(program(more=b"Board MSC")), "FAT"),
    "small": (uf2(program(drive=(0x100A0000, 20))), "80 KB, which is too small"),
    "tiny": (uf2(program(drive=(0x100A0000, 1))), "too small"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_wrong_file_is_refused_by_name(refused, tmp_path, data, cause):
    (tmp_path / "wrong.uf2").write_bytes(data)
    (tmp_path / "out.uf2").write_bytes(b"earlier")
    error = refused("image", "--micropython", "wrong.uf2", "--out", "out.uf2")
    assert "wrong.uf2" in error and cause in error
    assert (tmp_path / "out.uf2").read_bytes() == b"earlier"


def test_an_image_with_tefuda_frozen_into_it_gets_only_the_wiring(tefuda, tmp_path):
    (tmp_path / "in.uf2").write_bytes(uf2(program(more=b"tefuda/frozen_strings.py")))
    _, output, _ = tefuda("image", "--micropython", "in.uf2", "--out", "out.uf2")
    joined = (tmp_path / "out.uf2").read_bytes()
    assert "the wiring of its frozen Tefuda" in output
    assert b"tefuda_wiring.py" in joined and b".mpy" not in joined


def test_it_warns_of_another_boards_micropython(tefuda, tmp_path):
    (tmp_path / "in.uf2").write_bytes(PICO)
    command = ("image", "--micropython", "in.uf2", "--out", "out.uf2", "--board")
    assert tefuda(*command, "picoboy")[::2] == (0, "")
    status, _, errors = tefuda(*command, "macropad")
    assert status == 0 and "is for pico" in errors and "download/ADAFRUIT_FEATHER_RP2040" in errors


def test_it_overwrites_neither_input(refused, tmp_path):
    wiring = (paths.BOARDS / f"{boards.DEFAULT}.toml").read_bytes()
    (tmp_path / "in.uf2").write_bytes(PICO)
    (tmp_path / "mine.toml").write_bytes(wiring)
    (tmp_path / "link.uf2").hardlink_to(tmp_path / "in.uf2")
    for out in ("in.uf2", tmp_path / "in.uf2", "link.uf2", "mine.toml"):
        error = refused("image", "--micropython", "in.uf2", "--board", "mine.toml", "--out", out)
        assert "would overwrite the input" in error
    assert (tmp_path / "in.uf2").read_bytes() == PICO
    assert (tmp_path / "mine.toml").read_bytes() == wiring


def test_paths_that_cannot_be_used_are_named(refused, tmp_path):
    (tmp_path / "in.uf2").write_bytes(PICO)
    assert "cannot read none.uf2" in refused("image", "--micropython", "none.uf2", "--out", "o")
    assert "cannot write no/o" in refused("image", "--micropython", "in.uf2", "--out", "no/o")
    assert "cannot write ." in refused("image", "--micropython", "in.uf2", "--out", ".")
