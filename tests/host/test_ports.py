"""Finding the board. The computer's own USB devices are replaced by made-up ones."""

import errno

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from host_sim.errors import Failure
from host_sim.flashing import ports


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    monkeypatch.setattr(ports, "_USB_DEVICES", tmp_path)

    def device(number, vid, pid, manufacturer="Microsoft", product=None):  # as on Windows
        port = ListPortInfo(f"COM{number}")
        port.vid, port.pid, port.manufacturer, port.product = vid, pid, manufacturer, product
        return port

    def devices(*ids):
        found = [device(number, *each) for number, each in enumerate(ids)]
        monkeypatch.setattr(ports.list_ports, "comports", lambda: found)

    return devices


def test_the_only_pico_is_found_among_other_devices(plug_in):
    plug_in((0x0403, 0x6001), (0x2E8A, 0x000C), (0x2E8A, 0x0005), (None, None))
    assert ports.find() == "COM2"


@pytest.mark.parametrize(
    "wanted",
    [
        (0x239A, 0x80F2),
        (0x2E8A, 0x101F),
        (0x1B4F, 0x0099, "MicroPython", "Board in FS mode"),
        (0x1FFB, 0x2043, "Pololu Corporation", "Pololu 3pi+ 2040 Robot MicroPython"),
        (0x2E8A, 0x0005, "A maker", "A build of their own"),
    ],
)
def test_micropython_is_found_whoever_made_the_board(plug_in, wanted):
    others = [
        (0x2E8A, 0x000A),
        (0x2E8A, 0x000A, "Raspberry Pi", "Pico"),  # a program in C
        (0x239A, 0x80F2, "Adafruit", "Feather RP2040"),  # CircuitPython
        (0xF055, 0x9800, "MicroPython", "Pyboard Virtual Comm Port in FS Mode"),  # no rp2
    ]
    plug_in(*others, wanted)
    assert ports.find() == "COM4"


def test_several_boards(plug_in):
    plug_in((0x2E8A, 5), (0x2E8A, 5))
    with pytest.raises(Failure, match=r"several boards found \(COM0, COM1\); choose one"):
        ports.find()


def test_no_board_and_a_board_in_bootsel_mode(plug_in, tmp_path):
    plug_in()
    with pytest.raises(Failure, match="no board found; plug in.*press a button to wake it"):
        ports.find()
    (tmp_path / "1-1").mkdir()
    (tmp_path / "1-1/idVendor").write_text("2e8a\n")
    (tmp_path / "1-1/idProduct").write_text("0003\n")
    with pytest.raises(Failure, match="BOOTSEL mode; copy MicroPython's .uf2"):
        ports.find()


def test_a_board_with_circuitpythons_usb_id(plug_in):
    plug_in((0x239A, 0x80F4))
    with pytest.raises(Failure, match="COM0, which seems to run CircuitPython.*BOOTSEL"):
        ports.find()


def test_no_permission(monkeypatch):
    def deny(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", deny)
    with pytest.raises(Failure, match="permission denied.*dialout"):
        ports.check("COM0")


def test_a_port_that_does_not_exist(tmp_path):
    with pytest.raises(Failure, match="does not exist"):
        ports.check(str(tmp_path / "ttyACM9"))
