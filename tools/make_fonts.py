"""Copy glyphs out of Debian's `xfonts-base` and `fonts-misaki` into `firmware/fonts`.

    python -m tools.make_fonts

It takes ASCII, all kana, and any other character that the firmware's text uses, so it
needs running only when a text gains a new kanji.
"""

import gzip
import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PcfFontFile

from host_sim import paths
from host_sim.build.source import Source

FIXED = Path("/usr/share/fonts/X11/misc/5x7.pcf.gz")
MISAKI = Path("/usr/share/fonts/truetype/misaki/misaki_gothic_2nd.ttf")
KANA = [*range(0x3041, 0x3094), *range(0x30A1, 0x30F7), *map(ord, "、。・ー！？「」手札")]


def line(character: str, image: Image.Image) -> str:
    columns = bytes(
        sum(bool(image.getpixel((x, y))) << y for y in range(image.height))
        for x in range(image.width)
    )
    return f"{character} {columns.strip(bytes(1)).hex()}\n"


def misaki(character: str) -> Image.Image:
    image = Image.new("1", (7, 7))
    ImageDraw.Draw(image).text((0, 0), character, 1, ImageFont.truetype(MISAKI, 8))
    return image


def main() -> None:
    folder = paths.FIRMWARE / "fonts"
    fixed = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(FIXED.read_bytes())))
    glyphs = {chr(code): glyph[3] for code in range(33, 127) if (glyph := fixed.glyph[code])}
    (folder / "fixed-5x7.txt").write_text("".join(line(*each) for each in glyphs.items()), "utf-8")

    def write_misaki(characters: set[str]) -> None:
        lines = (line(character, misaki(character)) for character in sorted(characters))
        (folder / "misaki.txt").write_text("".join(lines), "utf-8")

    kana = set(map(chr, KANA))
    write_misaki(kana)
    write_misaki(kana | Source().bakery.missing_glyphs())


if __name__ == "__main__":
    main()
