"""`tefuda replay`: plays records through the firmware's own rules, and compares the states."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING
from host_sim.records.notation import Json, Notation, in_words, notation_for
from host_sim.textfile import read_text
from host_sim.timeout import time_limit

SIZE_LIMIT = 64 * 1024 * 1024
_PARTS = ("game", "start", "moves", "states")


@dataclass
class Replay:
    """The outcome of replaying one record."""

    states: list[Json]  # as the rules give them: before the first move, and after each
    transcript: list[str]  # the round in words
    difference: str  # the first mismatch with the record's own states, or ""


def replay_file(path: Path) -> list[Replay]:
    """Replay each record in a file that has one to a line."""
    lines = enumerate(read_text(path, SIZE_LIMIT).split("\n"), 1)
    replays = [
        _replay_line(line, f"{path}, line {number}") for number, line in lines if line.strip()
    ]
    if not replays:
        raise BadInput(f"{path} holds no record")
    return replays


def _replay_line(line: str, where: str) -> Replay:
    try:
        record = json.loads(line.lstrip("\ufeff"), object_pairs_hook=_lower_keys)
    except (ValueError, RecursionError) as error:
        at = (
            f" at column {error.colno}: {error.msg}"
            if isinstance(error, json.JSONDecodeError)
            else ""
        )
        raise BadInput(f"{where}: broken JSON{at}") from error
    try:
        with time_limit():
            return replay(record, where)
    except RecursionError as error:
        raise BadInput(f"{where}: a value is nested too deeply") from error


def _lower_keys(pairs: list[tuple[str, Any]]) -> Json:
    return {key.lower(): value for key, value in pairs}


def replay(record: Any, where: str = "record") -> Replay:
    """Replay one parsed record. `where` names it in the transcript and in error messages."""
    at = where
    try:
        if not isinstance(record, dict) or not set(_PARTS[:3]) <= set(record):
            raise BadInput("a record is an object with game, start and moves")
        if not all(isinstance(record.get(part, []), list) for part in ("moves", "states")):
            raise BadInput("moves and states must be lists")
        game = rulebook(str(record["game"]))
        options = {key: str(value).lower() for key, value in record.items() if key not in _PARTS}
        match = game.match(options, 0)
        match.deal()
        reader = notation_for(game, match)
        reader.set_up(record["start"])
        states = [reader.state()]
        transcript = [f"{where}: {game.name}", *_describe(reader, reader.start())]
        for number, written in enumerate(record["moves"], 1):
            at = f"{where}, move {number}"
            seat, before = match.turn, bytes(match.slots)
            description = reader.tell(reader.write_move(reader.apply(written), before))
            transcript.append(f"{number:4}. {reader.seat_name(seat)} {description}")
            states.append(reader.state())
    except BadInput as error:
        raise BadInput(f"{at}: {error}") from error
    unfinished = match.phase == PLAYING
    transcript += ["  The round is unfinished."] if unfinished else _describe(reader, states[-1])
    return Replay(states, transcript, _difference(record.get("states", states), states, where))


def _describe(reader: Notation, facts: Json) -> Iterator[str]:
    """Yield a line of the transcript for each key of a record's start or result."""
    for key, value in facts.items():
        if key in ("turn", "dealer", "winner", "winners"):
            seats = value if isinstance(value, list) else [value]
            value = " and ".join("nobody" if n is None else reader.seat_name(n) for n in seats)
        elif key == "direction":
            value = "clockwise" if value > 0 else "anticlockwise"
        elif isinstance(value, list) and reader.match.seats == 1:  # cards, or piles of them
            each = (in_words(item) if isinstance(item, list) else str(item) for item in value)
            has_piles = any(isinstance(item, list) for item in value)
            value = ", ".join(each) if has_piles else in_words(list(each))
        elif isinstance(value, list):
            each = (" ".join(item) if isinstance(item, list) else item for item in value)
            value = ", ".join(f"{reader.seat_name(seat)} {item}" for seat, item in enumerate(each))
        yield f"  {key.capitalize().replace('_', ' ')}: {value}"


def _difference(recorded: list[Any], states: list[Json], where: str) -> str:
    """Describe the first mismatch between the recorded states and ours, or return ""."""

    def plain(value: Any) -> str:
        return json.dumps(value, sort_keys=True).lower()

    for number, (stated, ours) in enumerate(zip(recorded, states, strict=False)):
        if stated != ours and plain(stated) != plain(ours):
            stated = stated if isinstance(stated, dict) else {}
            key = next(
                k for k in {**ours, **stated} if plain(stated.get(k, "")) != plain(ours.get(k, ""))
            )
            when = f"after move {number}" if number else "before move 1"
            has, gives = (json.dumps(state.get(key, "nothing")) for state in (stated, ours))
            return f"{where}, {when}: the record has {key} {has}, but the rules give {gives}"
    if len(recorded) != len(states):
        return f"{where}: {len(states) - 1} moves need {len(states)} states, not {len(recorded)}"
    return ""
