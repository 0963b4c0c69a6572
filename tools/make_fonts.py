"""Copy glyphs out of Debian's `xfonts-base` and `fonts-misaki` into `firmware/fonts`.

    python -m tools.make_fonts

It takes ASCII from the first, and every other glyph that the second has.
"""

import gzip
import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PcfFontFile

from host_sim import paths

FIXED = Path("/usr/share/fonts/X11/misc/5x7.pcf.gz")
MISAKI = Path("/usr/share/fonts/truetype/misaki/misaki_gothic_2nd.ttf")
_NO_CHARACTER = "\uffff"


def line(character: str, image: Image.Image) -> str:
    """Return a glyph as a line of a font file: the character, then its columns in hex."""
    columns = bytes(
        sum(bool(image.getpixel((x, y))) << y for y in range(image.height))
        for x in range(image.width)
    )
    return f"{character} {columns.strip(bytes(1)).hex()}\n"


def misaki() -> dict[str, Image.Image]:
    """Return a 7 by 7 image of each character beyond ASCII that the Misaki font has."""
    font = ImageFont.truetype(MISAKI, 8, layout_engine=ImageFont.Layout.BASIC)

    def drawn(character: str) -> Image.Image:
        image = Image.new("1", (7, 7))
        ImageDraw.Draw(image).text((0, 0), character, 1, font)
        return image

    lacking = drawn(_NO_CHARACTER)
    glyphs = ((each, drawn(each)) for each in map(chr, range(128, 0x10000)) if each.isprintable())
    return {character: image for character, image in glyphs if image != lacking and image.getbbox()}


def main() -> None:
    folder = paths.FIRMWARE / "fonts"
    fixed = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(FIXED.read_bytes())))
    glyphs = {chr(code): glyph[3] for code in range(33, 127) if (glyph := fixed.glyph[code])}
    for name, font in (("fixed-5x7.txt", glyphs), ("misaki.txt", misaki())):
        (folder / name).write_text("".join(line(*each) for each in font.items()), "utf-8")


if __name__ == "__main__":
    main()
