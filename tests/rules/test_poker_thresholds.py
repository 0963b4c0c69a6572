import random

import pytest

from host_sim.gamekit import registry
from host_sim.records.notation import STANDARD_NAMES


def script(name):
    return registry.current().host_definition("poker", "thresholds", name)


def hand(names):
    return bytes(map(STANDARD_NAMES.index, names.split()))


@pytest.mark.parametrize(
    ("names", "outs"), [("2d 4d 6d 9d Kc", 10), ("4d 5c 6d 7h Kc", 9), ("4d 5d 6d 7d Kc", 16)]
)
def test_outs_count_the_joker(names, outs):
    assert script("outs")(hand(names), 4) == outs


def test_the_threshold_is_the_first_group_that_gains():
    weak = [hand("2d 4d 6d 9d Ac"), hand("4d 5d 6d 7d 9c")]
    groups, worth = script("by_outs")(weak, 9), script("chances")("sensible", 200)
    assert sorted(groups) == [10, 16]
    assert script("first_worthwhile")(groups, worth, random.Random(1), 2000) == 16
