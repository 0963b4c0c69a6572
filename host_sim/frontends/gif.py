"""Records displays as an animated GIF."""

from collections.abc import Sequence
from typing import IO

from PIL import GifImagePlugin, Image, ImageChops

from host_sim.frontends import media
from host_sim.hardware.lcd import Lcd
from host_sim.hardware.panel import Panel

_LONGEST_FRAME_MS = 60_000  # a GIF holds each frame's duration in 16 bits
_MOST_COLOURS = 32  # two LCDs of different brightness have about 20


class GifRecorder:
    """Writes the pictures of one or more panels to a GIF. Call `capture` every `frame_ms`.

    Each frame is written as soon as the picture changes, since `Image.save` would keep them all
    in memory.
    """

    def __init__(
        self, file: IO[bytes], panels: Sequence[Panel | Lcd], frame_ms: int, scale: int = 0
    ) -> None:
        self._file, self._panels, self._frame_ms = file, panels, frame_ms
        self._scale = scale or media.scale_of(panels[0])
        self._frame: list[tuple[bytes, int]] = []  # each panel's pixels and contrast, unwritten
        self._image = Image.Image()  # of that frame
        self._duration_ms = 0  # of that frame, so far
        self._written: Image.Image | None = None  # the frame before it

    def capture(self) -> None:
        """Add `frame_ms` of what the panels show now."""
        frame = [(panel.snapshot(), panel.contrast) for panel in self._panels]
        if frame != self._frame or self._duration_ms > _LONGEST_FRAME_MS:
            if self._frame:
                self._write_frame()
            pictures = [media.screenshot(panel, 1) for panel in self._panels]
            self._frame, self._image = frame, media.side_by_side(pictures).convert("RGB")
        self._duration_ms += self._frame_ms

    def finish(self) -> None:
        """Capture the last picture, and end the GIF."""
        self.capture()
        self._write_frame()
        self._file.write(b";")

    def _write_frame(self) -> None:
        """Write the rectangle in which `_frame` differs from the frame before."""
        image = self._image
        if self._written is None:
            box = (0, 0, *image.size)
            header, _ = GifImagePlugin.getheader(self._enlarged(image), info={"loop": 0})
            self._file.writelines(header)
        else:
            box = ImageChops.difference(image, self._written).getbbox() or (0, 0, 1, 1)
        part, corner = self._enlarged(image.crop(box)), (box[0] * self._scale, box[1] * self._scale)
        self._file.writelines(
            GifImagePlugin.getdata(
                part, corner, duration=self._duration_ms, include_color_table=True
            )
        )
        self._written, self._duration_ms = image, 0

    def _enlarged(self, image: Image.Image) -> Image.Image:
        """Return an image at the GIF's scale, with a palette of its few colours."""
        return media.enlarged(image.quantize(_MOST_COLOURS), self._scale)
