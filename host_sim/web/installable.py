"""The manifest, icons and service worker that let a browser install the page and play offline."""

import base64
import hashlib
import io
import json
from pathlib import Path

from PIL import Image, ImageDraw

from host_sim.build.tree import Tree

WORKER = "tefuda-worker.js"

_BODY, _PAPER, _INK, _PAGE = "#c4343c", "#ffece4", "#282830", "#18181c"
_ICONS = {"tefuda-192.png": 192, "tefuda-512.png": 512}


def _icon(size: int) -> bytes:
    """Return a PNG of two cards, within the middle circle that a launcher may crop an icon to."""
    image = Image.new("RGB", (32, 32), _BODY)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((8, 7, 19, 22), 1, _INK)
    draw.rounded_rectangle((11, 9, 23, 25), 1, _PAPER, _INK)
    draw.polygon([(17, 13), (20, 17), (17, 21), (14, 17)], _BODY)
    file = io.BytesIO()
    image.resize((size, size), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()


def manifest_and_icons() -> Tree:
    manifest = {
        "name": "Tefuda 手札",
        "short_name": "Tefuda",
        "start_url": "./",
        "display": "standalone",
        "background_color": _PAGE,
        "theme_color": _PAGE,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for name, size in _ICONS.items()
        ],
    }
    icons = {name: _icon(size) for name, size in _ICONS.items()}
    return {"tefuda.webmanifest": json.dumps(manifest).encode(), **icons}


def _digest(data: bytes) -> str:
    """Return a hash in the form that Subresource Integrity takes."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def worker(files: Tree) -> bytes:
    """Return the service worker's script, which lists the digest of each of `files`.

    So it changes whenever a file does, which is how a browser learns of a new version.
    """
    digests = json.dumps({name: _digest(data) for name, data in sorted(files.items())}, indent=2)
    heading = f"const FILES = {digests};\nconst VERSION = '{_digest(digests.encode())}';\n\n"
    return heading.encode() + Path(__file__).with_name("worker.js").read_bytes()
