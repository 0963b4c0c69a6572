"""Finds the board's serial port and checks it, with advice for each way that can fail."""

import errno
import getpass
import string
import sys
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from host_sim.errors import Failure

DOWNLOAD = "https://micropython.org/download/?vendor=Raspberry%20Pi"
INSTALL = f"hold BOOTSEL while you plug it in, and copy MicroPython's .uf2 from {DOWNLOAD} onto it"
REPLACE = f"copy off any files that you want to keep, {INSTALL}"
ERASE = "erase all its files with Raspberry Pi's flash_nuke.uf2, and install MicroPython again"

_RASPBERRY_PI = 0x2E8A
_ADAFRUIT = 0x239A  # a Pico that runs CircuitPython has this vendor too
_STOCK = 0x0005  # the USB product of MicroPython on a plain Pico
# The USB products of MicroPython 1.28's rp2 boards, by vendor
_PRODUCTS = {
    _RASPBERRY_PI: (_STOCK, 0x1002, 0x101F, 0x1020, 0x1021, 0x110A),
    0x1209: (0xF502,),  # Silicognition
    0x16D0: (0x08C7,),  # Pimoroni
    0x1B4F: (0x0025, 0x0026, 0x0038, 0x0039, 0x0044, 0x0046, 0x0047),  # SparkFun
    0x1FFB: (0x2043, 0x2044),  # Pololu
    0x2341: (0x025E,),  # Arduino
    0x239A: (0x80F2, 0x80F8, 0x80FE),  # Adafruit
}
VENDORS = tuple(_PRODUCTS)
_BOOTSEL_PRODUCTS = ("0003", "000f")  # RP2040, RP2350
_BOOTSEL_VOLUMES = ("RPI-RP2", "RP2350")
_USB_DEVICES = Path("/sys/bus/usb/devices")


def _in_bootsel() -> bool:
    """Return whether a board is plugged in and showing its BOOTSEL drive."""
    for vendor in _USB_DEVICES.glob("*/idVendor"):
        product = vendor.with_name("idProduct").read_text().strip()
        if int(vendor.read_text(), 16) == _RASPBERRY_PI and product in _BOOTSEL_PRODUCTS:
            return True
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase]
    else:
        mounts = ("/Volumes", f"/media/{getpass.getuser()}", f"/run/media/{getpass.getuser()}")
        drives = [Path(mount, volume) for mount in mounts for volume in _BOOTSEL_VOLUMES]
    return any((drive / "INFO_UF2.TXT").is_file() for drive in drives)


def _has_micropython(port: ListPortInfo) -> bool:
    """Return whether a port seems to be an rp2 board that runs MicroPython.

    CircuitPython shares some USB IDs, so the product's name decides if the system gives one.
    Windows does not.
    """
    if port.vid not in _PRODUCTS:
        return False
    if port.product and (port.vid, port.pid) != (_RASPBERRY_PI, _STOCK):
        return "MicroPython" in f"{port.manufacturer} {port.product}"
    return port.pid in _PRODUCTS[port.vid]


def find() -> str:
    """Return the port of the only board with MicroPython, or raise Failure with advice."""
    picos = [str(port.device) for port in list_ports.comports() if _has_micropython(port)]
    if len(picos) > 1:
        raise Failure(f"several boards found ({', '.join(sorted(picos))}); choose one with --port")
    if picos:
        return picos[0]
    if _in_bootsel():
        raise Failure(
            f"the board is in BOOTSEL mode; copy MicroPython's .uf2 from {DOWNLOAD} "
            "onto its drive, or plug it in again without holding BOOTSEL"
        )
    for port in list_ports.comports():
        if port.vid == _ADAFRUIT:
            raise Failure(
                f"no board found but {port.device}, which seems to run CircuitPython; {REPLACE}. "
                "If it has MicroPython already, name it with --port"
            )
    raise Failure(
        "no board found; plug in a Pico that has MicroPython, with a USB cable that carries "
        "data, or name its port with --port. If it runs Tefuda and its screen is off, press a "
        "button to wake it. A board that runs something else may have no port: "
        f"{INSTALL}. Nor has one whose boot.py never ends: {ERASE}"
    )


def check(port: str) -> None:
    """Raise Failure with advice if the port cannot be opened, since mpremote does not say why."""
    try:
        serial.Serial(port, 115200, exclusive=True).close()
    except OSError as error:
        # On Windows the cause is in the text alone, and "denied" means busy.
        if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            advice = "is busy; close Thonny, a serial monitor or any other program that has it open"
        elif error.errno in (errno.EACCES, errno.EPERM):
            advice = (
                "is not yours to open (permission denied); run `sudo usermod -aG dialout $USER` "
                "(uucp on Arch), then log in again"
            )
        elif error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
            advice = "does not exist; plug the board in, or leave out --port to search for it"
        else:
            advice = f"cannot be opened as a serial port ({error})"
        raise Failure(f"{port} {advice}") from error
