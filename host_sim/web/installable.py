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


def _manifest_and_icons() -> Tree:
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


def _stamped(name: str, data: bytes, stamp: str) -> bytes:
    """Return a text file with a stamp at its end, in a form that a minifier leaves there."""
    if name.endswith(".js"):
        return data + f"\nglobalThis.tefudaStamp = '{stamp}';\n".encode()
    if name.endswith(".css"):
        return data + f"\n:root {{ --tefuda-stamp: '{stamp}'; }}\n".encode()
    return data.removesuffix(b"}") + f', "stamp": "{stamp}"}}'.encode()


def with_offline_copy(files: Tree, version: str) -> Tree:
    """Return the player's files with a manifest, icons and the service worker that stores them.

    The worker must be able to tell each file from an older one, or from one that is cut short.
    Some hosts minify text or change its line endings, so it looks in a text file for `version`,
    which the page has already. The WebAssembly has a digest. Icons are not checked.
    """
    served = files | _manifest_and_icons()
    checks = dict[str, dict[str, str]]()
    for name, data in sorted(served.items()):
        checks[name] = {"stamp": version} if name.endswith(".html") else {}
        if name.endswith((".js", ".css", ".json", ".webmanifest")):
            checks[name], served[name] = {"stamp": version}, _stamped(name, data, version)
        elif name.endswith(".wasm"):
            digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
            checks[name] = {"integrity": f"sha256-{digest}"}
    # The script changes whenever a file does, which is how a browser learns of a new version.
    heading = f"const FILES = {json.dumps(checks, indent=2)};\nconst VERSION = '{version}';\n\n"
    return served | {WORKER: heading.encode() + Path(__file__).with_name("worker.js").read_bytes()}
