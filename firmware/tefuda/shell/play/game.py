"""What the menus know of a game without loading it."""

from binascii import unhexlify

from load_tefuda import MOUNT_POINT, Archive
from tefuda.match import OPPONENT


class Game:
    """One game's description, read from the line that the build wrote for it.

    name            as in the settings and on the command line, such as "forty-one"
    save_name       of its save files
    choices         how many values each option has
    seats           the index of its option "seats" and then that option's values, if it has one
    is_solitaire    whether it has one seat, and so no choice of opponent
    has_hints       whether it has a sharp strategy
    best_label      the phrase in its guide that names its personal best, or 0
    fingerprints    checksums of its name and its code, which linked consoles compare
    titles          its title in each language, as a byte for each column of pixels
    package         the name of its Python package, such as "forty_one"
    file            the path of its file, or "" if it is part of the firmware
    """

    def __init__(self, line: bytes, file: str = "") -> None:
        _, name, save, choices, seats, hints, best, name_crc, code_crc, en, ja = line.split(b":")
        self.name, self.save_name = name.decode(), save.decode()
        self.package = self.name.replace("-", "_")
        self.choices, self.seats = unhexlify(choices), unhexlify(seats)
        self.is_solitaire = not self.choices[OPPONENT]
        self.has_hints, self.best_label = hints == b"1", int(best)
        self.fingerprints = int(name_crc), int(code_crc)
        self.titles = unhexlify(en), unhexlify(ja)
        self.file, self._is_mounted = file, False

    def folder(self) -> str:
        """Return the folder that holds its package. An added game's file is mounted when needed."""
        if not self.file:
            return "games"
        mount_point = MOUNT_POINT + "-" + self.name
        if not self._is_mounted:
            Archive(self.file).mount_at(mount_point)
            self._is_mounted = True
        return mount_point

    def path(self, name: str) -> str:
        """Return the path of one of the game's own files, as `files.read_asset` takes it."""
        return f"{self.folder()}/{self.package}/{name}"
