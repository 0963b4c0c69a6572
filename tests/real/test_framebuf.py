"""The stand-in `framebuf` beside the real one, call for call."""

import json
import random
from collections import Counter

from host_sim.hardware import framebuf
from tests.on_micropython.draw import draw, names
from tests.real.unix_port import run

BITS = [1, 16, 4, 1, 1, 2, 8]  # by format
FAST = [framebuf.MONO_VLSB, framebuf.GS8, framebuf.GS4_HMSB, framebuf.RGB565]


def picture(choices, kind, width=None, height=None):
    width, height = width or choices.randrange(1, 26), height or choices.randrange(1, 20)
    stride = width + choices.randrange(3)
    size = (height + 7) // 8 * stride if kind == 0 else height * ((stride * BITS[kind] + 7) // 8)
    size -= choices.randrange(1, 4) * (choices.random() < 0.03)  # which may be too few
    shape = [width, height, kind] + [stride] * choices.randrange(2)
    data = choices.randbytes(max(size, 1)).hex()
    return {"data": data, "shape": shape, "wrapped": choices.random() < 0.5}


def random_call(choices):
    def some(count, low=-8, high=26):
        return [choices.randrange(low, high) for _ in range(count)]

    def any_format():
        return choices.choice([*range(7), *FAST * 2])

    def optional(*arguments):
        return arguments[: choices.randrange(len(arguments) + 1)]

    kind, filled = any_format(), choices.random() < 0.6
    colour = choices.choice([0, 1, 0, 1, 2, 0x1234, -1])
    theirs = choices.choice([kind, any_format()])
    source, palette = picture(choices, theirs), None
    if BITS[theirs] <= 8 and choices.randrange(2):
        palette = picture(choices, any_format(), 1 << BITS[theirs], 1)
    text = "".join(choices.choices([*map(chr, range(128)), "七"], k=3))
    calls = {
        "fill": [colour],
        "fill_rect": [*some(4), colour],
        "rect": [*some(4), colour, *optional(filled)],
        "hline": [*some(3), colour],
        "vline": [*some(3), colour],
        "pixel": [*some(2, -2, 12), *optional(colour)],
        "line": [*some(4), colour],
        "ellipse": [*some(2), *some(2, -1, 16), colour, *optional(filled, choices.randrange(16))],
        "poly": [*some(2, -4, 12), {"corners": some(choices.randrange(14))}, colour, filled],
        "text": [text, *some(2, -9, 12), *optional(colour)],
        "scroll": some(2, -12, 12),
        "blit": [source, *some(2, -12, 16), *optional(choices.randrange(-1, 3), palette)],
    }
    name = choices.choice([*calls, "blit", "blit", "blit", "poly", "ellipse"])
    if name == "blit" and choices.random() < 0.1:
        calls[name] = [{"itself": True}, *some(2, -4, 5)]
    return picture(choices, kind), name, calls[name]


def test_the_stand_in_has_all_that_the_real_one_has_and_draws_as_it_does(tmp_path):
    choices = random.Random(1)
    calls = [random_call(choices) for _ in range(4000)]
    row = {"data": "00" * 8 * 96, "shape": [8 * 96, 8, framebuf.MONO_VLSB]}
    calls.append((row, "text", ["".join(map(chr, range(32, 128))), 0, 0]))
    calls.append((row, "line", [0, 0, 2.5, 3, 1]))
    offered, real = json.loads(run("draw.py", tmp_path, json.dumps(calls), heap="128M"))
    assert names(framebuf) == offered
    assert {name for _, name, _ in calls} == set(offered[2])
    for call, theirs, ours in zip(calls, real, draw(framebuf, calls), strict=True):
        assert ours == theirs, call
    assert 10 < Counter(map(str, real))["ValueError"] < 200
