"""A pin's handler can run between any two lines of the loop."""

import sys

import pytest


@pytest.mark.parametrize("lines_before", range(6))
def test_a_press_counts_once_wherever_it_interrupts_the_taking_of_keys(boot, lines_before):
    module = boot().loader.load("tefuda.hw.keys")
    keys, right, nothing = module.Keys(), 3, -1
    keys.press(right)
    assert keys.next_key(0) == right
    keys.release(right)
    lines = []

    def interrupt(frame, event, _):
        if event == "line":
            if len(lines) == lines_before:
                keys.press(right)
            lines.append(frame.f_lineno)
        return interrupt

    before = sys.gettrace()
    sys.settrace(interrupt)
    try:
        taken = [keys.next_key(1000), keys.next_key(1000)]
    finally:
        sys.settrace(before)
    assert len(lines) > lines_before
    assert sorted([*taken, keys.next_key(1000)]) == [nothing, nothing, right]
