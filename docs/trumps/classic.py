"""The classic opponent: plays any legal card."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance

    from .rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    while True:
        yield view.any_move(chance)
