"""Stand-ins for MicroPython's files and system modules, for firmware on CPython."""

import array
import binascii
import errno
import io
import os
import posixpath
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from host_sim.hardware import framebuf
from host_sim.hardware.clock import Select, Time
from host_sim.hardware.entropy import Entropy
from host_sim.hardware.handheld import Handheld
from host_sim.hardware.machine import Machine
from host_sim.sim.loader import Loader


def read_saves(flash: Path) -> dict[str, bytes]:
    """Return the save files in a folder that stands for the flash, by their paths on a Pico."""
    found = flash.glob("tefuda-saves/*")
    return {path.relative_to(flash).as_posix(): path.read_bytes() for path in found}


class MissingFile(FileNotFoundError):
    """The firmware or a game has tried to read a file that is not on the Pico."""


class Flash:
    """The Pico's file system: the installed files in memory, and a folder for what is written."""

    def __init__(self, folder: Path, installed: dict[str, bytes]) -> None:
        self.folder, self.installed = folder, installed
        self.write_errno = 0  # if not 0, every write fails with this errno
        self.writes = 0
        self.mounted: dict[str, Any] = {}  # the firmware's archives, by their folders

    def _on_host(self, path: str) -> Path:
        """Return where a file is on this computer. The Pico's root, "/", is `folder`."""
        return self.folder / posixpath.normpath(f"/{path}").lstrip("/")

    def _writable(self, path: str) -> Path:
        """Return where to write a file on the host, or raise the injected write error."""
        if self.write_errno:
            raise OSError(self.write_errno, errno.errorcode[self.write_errno])
        return self._on_host(path)

    def open(self, path: str, mode: str = "r", encoding: str | None = None) -> IO[Any]:
        """Open a file as MicroPython does: text is always UTF-8, and keeps its line endings."""
        binary_mode = mode.replace("t", "").replace("b", "") + "b"
        file: IO[bytes]
        folder, slash, inside = path[1:].partition("/")
        if path[:1] + folder in self.mounted:
            file = self.mounted[f"/{folder}"].open(slash + inside, mode)
        elif binary_mode != "rb":
            file = self._writable(path).open(binary_mode)
            self.writes += 1
        elif path in self.installed:
            file = io.BytesIO(self.installed[path])
        elif self._on_host(path).exists():
            file = self._on_host(path).open("rb")
        else:
            raise MissingFile(errno.ENOENT, "ENOENT", path)
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", newline="")

    def mkdir(self, path: str) -> None:
        self._writable(path).mkdir()

    def rename(self, old: str, new: str) -> None:
        self._writable(old).replace(self._writable(new))

    def listdir(self, folder: str) -> list[str]:
        installed = map(posixpath.split, self.installed)
        names = {name for parent, name in installed if parent == folder}
        if not names or self._on_host(folder).is_dir():
            names.update(os.listdir(self._on_host(folder)))
        return sorted(names)

    def mount(self, archive: Any, folder: str) -> None:
        self.mounted[folder] = archive

    def umount(self, folder: str) -> None:
        if not self.mounted.pop(folder, None):
            raise OSError(errno.EINVAL, "EINVAL")


class System:
    """Gives a loader MicroPython's hardware and system modules, and records what is printed."""

    def __init__(self, loader: Loader, handheld: Handheld, flash: Flash, seed: int | None) -> None:
        self.serial = io.StringIO()
        self.errors: list[BaseException] = []
        urandom = os.urandom if seed is None else Entropy(seed).urandom
        self.implementation = SimpleNamespace(version=(1, 27, 0), _machine=handheld.model)
        loader.builtins.update(open=flash.open, print=self._print)
        loader.provided.update(
            array=SimpleNamespace(array=array.array),
            binascii=SimpleNamespace(crc32=binascii.crc32, unhexlify=binascii.unhexlify),
            framebuf=framebuf,
            gc=SimpleNamespace(collect=lambda: None, mem_free=lambda: 0),  # there is no such heap
            io=SimpleNamespace(BytesIO=io.BytesIO, StringIO=io.StringIO, IOBase=object),
            machine=Machine(handheld),
            micropython=SimpleNamespace(
                const=lambda value: value,
                heap_lock=lambda: None,
                heap_unlock=lambda: 0,
                schedule=lambda function, argument: function(argument),
            ),
            os=SimpleNamespace(
                listdir=flash.listdir, mkdir=flash.mkdir, rename=flash.rename, urandom=urandom
            ),
            select=Select(handheld.clock),
            sys=SimpleNamespace(
                modules=loader.modules,
                path=[],
                implementation=self.implementation,
                print_exception=self._print_exception,
            ),
            time=Time(handheld.clock),
            vfs=SimpleNamespace(mount=flash.mount, umount=flash.umount),
        )

    def _print(self, *values: Any, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        """Print over USB serial. MicroPython's `print` takes these arguments, and no `flush`."""
        print(*values, sep=sep, end=end, file=file or self.serial)

    def _print_exception(self, error: BaseException, file: IO[str]) -> None:
        """Record an error, and print the firmware's frames as `sys.print_exception` does."""
        self.errors.append(error)
        file.write("Traceback (most recent call last):\n")
        for frame, line in traceback.walk_tb(error.__traceback__):
            code = frame.f_code
            if code.co_filename.startswith("tefuda/"):
                module = code.co_filename.removesuffix(".py").replace("/", ".")
                module = module.removesuffix(".__init__")
                file.write(f'  File "{module}", line {line}, in {code.co_name}\n')
        file.write(f"{type(error).__name__}: {error}\n")
