"""Drawing calls from standard input, on whichever `framebuf` there is."""

import json
import sys
from array import array


def draw(framebuf, calls):
    """Each call's result and the bytes after it, or the name of its error."""

    def made(value):
        if not isinstance(value, dict):
            return value
        if "corners" in value:
            return array("h", value["corners"])
        if "itself" in value:
            return view
        picture = [bytearray.fromhex(value["data"])] + value["shape"]
        return framebuf.FrameBuffer(*picture) if value["wrapped"] else picture

    for target, name, arguments in calls:
        data = bytearray.fromhex(target["data"])
        try:
            view = framebuf.FrameBuffer(data, *target["shape"])
            yield [getattr(view, name)(*map(made, arguments)), data.hex()]
        except (TypeError, ValueError) as error:
            yield type(error).__name__


def names(framebuf):
    """The formats' numbers, the other names, and the methods."""
    public = [name for name in dir(framebuf) if name[0].isupper()]
    return [
        {name: getattr(framebuf, name) for name in public if name.isupper()},
        sorted(name for name in public if name.startswith("Frame")),
        sorted(name for name in dir(framebuf.FrameBuffer) if name[0] != "_"),
    ]


if __name__ == "__main__":
    real = __import__("framebuf")
    print(json.dumps([names(real), list(draw(real, json.loads(sys.stdin.read())))]))
