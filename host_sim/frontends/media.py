"""Turns the display's pixels into images, and the piezo's tones into audio."""

import wave
from array import array
from itertools import chain, pairwise, repeat
from typing import IO

from PIL import Image

from host_sim.hardware.lcd import Lcd
from host_sim.hardware.panel import Panel

SCALE = 4
RATE = 22_050  # audio samples a second
SCREEN_COLOUR = (8, 10, 16)
_LIT_COLOUR = (200, 232, 255)
_MAX_AMPLITUDE = 9000
_GAP_COLOUR = (96, 96, 104)  # between two consoles' pictures

Tone = tuple[int, int, int]  # the ms at which it starts, its hertz, and its duty


def bitmap(pixels: bytes) -> Image.Image:
    """Return a one-bit image, 128 wide, of what `Panel.pixels` or `Panel.snapshot` gave."""
    columns = b"".join(pixels[x::128] for x in range(128))
    return Image.frombytes("1", (len(pixels) // 16, 128), columns, "raw", "1;R").transpose(
        Image.Transpose.TRANSPOSE
    )


def picture(pixels: bytes, contrast: int = 0xFF, scale: int = SCALE) -> Image.Image:
    """Return an enlarged image of the pixels in an OLED's colours, dimmed by `contrast`."""
    mask = bitmap(pixels)
    image = Image.new("P", mask.size)
    image.paste(1, mask=mask)
    image.putpalette([*SCREEN_COLOUR, *(round(part * _strength(contrast)) for part in _LIT_COLOUR)])
    return enlarged(image, scale)


def _strength(contrast: int) -> float:
    return min(0.35 + contrast / 200, 1)


def enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def scale_of(panel: Panel | Lcd) -> int:
    """Return the whole scale that makes a panel nearest to an OLED's width at SCALE."""
    return round(128 * SCALE / panel.size[0])


def screenshot(panel: Panel | Lcd, scale: int = 0) -> Image.Image:
    """Return an image of the whole panel, by default at `scale_of` it."""
    scale = scale or scale_of(panel)
    if isinstance(panel, Panel):
        return picture(panel.snapshot(), panel.contrast, scale)
    words = array("H", panel.snapshot())
    words.byteswap()
    image = Image.frombytes("RGB", panel.size, words.tobytes(), "raw", "BGR;16")
    strength = _strength(panel.contrast) if panel.contrast else 0
    return enlarged(image.point(lambda part: round(part * strength)), scale)


def side_by_side(images: list[Image.Image]) -> Image.Image:
    if len(images) == 1:
        return images[0]
    width, height = images[0].size
    gap = width // 32
    whole = Image.new("RGB", (len(images) * (width + gap) - gap, height), _GAP_COLOUR)
    for place, image in enumerate(images):
        whole.paste(image, (place * (width + gap), 0))
    return whole


def square_wave(hertz: int, duty: int, samples: int) -> bytes:
    """Return signed 16-bit samples. A narrow pulse is quiet on a piezo, so duty sets the volume."""
    if not duty:
        return bytes(2 * samples)
    level = round(_MAX_AMPLITUDE * (duty / 32768) ** 0.5)
    halves = (2 * hertz * sample // RATE for sample in range(samples))
    return array("h", (-level if half & 1 else level for half in halves)).tobytes()


def write_wav(file: IO[bytes], tones: list[Tone], end_ms: int) -> None:
    """Write the tones as a WAV file, a second at a time, so that a long silence takes no memory."""
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, end_ms * RATE // 1000, "NONE", ""))
        for (start, hertz, duty), (end, _, _) in pairwise([(0, 0, 0), *tones, (end_ms, 0, 0)]):
            seconds, rest = divmod(end * RATE // 1000 - start * RATE // 1000, RATE)
            for samples in chain(repeat(RATE, seconds), [rest]):
                wav.writeframesraw(square_wave(hertz, duty, samples))
