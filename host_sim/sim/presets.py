"""`--set` and `--game`: written to the flash before power-on, by the firmware's own code."""

from types import SimpleNamespace
from typing import Any

from host_sim.build.bakery import LANGUAGES
from host_sim.errors import BadInput
from host_sim.gamekit.rulebook import GAMES, rulebook
from host_sim.sim.simulator import Simulator

# The console's own settings: each one's values, in the order in which the firmware counts them
CONSOLE = {
    "language": LANGUAGES,
    "sound": ("medium", "loud", "off", "quiet"),
    "brightness": ("medium", "high", "low"),
    "pace": ("normal", "fast", "slow"),
    "flip": ("no", "yes", "keys-too"),
}


def _saved(success: bool, _notice: int) -> None:
    if not success:
        raise BadInput("--set and --game need a flash that is writable and has no newer saves")


NO_NOTICES = SimpleNamespace(post=lambda notice: None, saved=_saved)


def stored_record(simulator: Simulator, game: str) -> Any:
    return simulator.loader.load("tefuda.shell.record").Record(game, NO_NOTICES)


def parse_settings(assignments: list[str]) -> dict[str, str]:
    settings = {}
    for assignment in assignments:
        name, equals, value = (part.strip().lower() for part in assignment.partition("="))
        if not equals:
            raise BadInput(f"--set takes NAME=VALUE, not {assignment!r}")
        settings[name] = value
    return settings


def _by_game(settings: dict[str, str], game: str | None) -> dict[str, dict[str, str]]:
    """With a game, every option must be its own. Without, each goes to all that can take it."""
    if game:
        rulebook(game).options(settings)
        return {game: settings}
    chosen: dict[str, dict[str, str]] = {}
    options = [(each, option) for each in GAMES for option in rulebook(each).guide.options]
    for name, value in settings.items():
        named = [(each, option) for each, option in options if option.name == name]
        if not named:
            known = ", ".join(dict.fromkeys([*CONSOLE, *(option.name for _, option in options)]))
            raise BadInput(f"there is no setting {name!r}; use {known}")
        takers = [each for each, option in named if value in option.values]
        if not takers:
            rulebook(named[0][0]).options({name: value})  # raises, and lists the values
        for each in takers:
            chosen.setdefault(each, {})[name] = value
    return chosen


def _for_console(settings: dict[str, str], game: str | None) -> dict[str, int]:
    """An option of the chosen game comes before a setting of the same name."""
    own = [option.name for option in rulebook(game).guide.options] if game else []
    choices = {}
    for name, value in settings.items():
        if name in CONSOLE and name not in own:
            *others, last = values = CONSOLE[name]
            if value not in values:
                raise BadInput(f"{name} cannot be {value!r}; use {', '.join(others)} or {last}")
            choices[name] = values.index(value)
    return choices


def preset(
    simulator: Simulator, settings: dict[str, str], game: str | None, deal: bool = True
) -> None:
    """Without `deal`, the game only says whose options they are."""
    game = rulebook(game).name if game is not None else None
    console = _for_console(settings, game)
    chosen = _by_game({name: settings[name] for name in settings if name not in console}, game)
    game = game if deal else None

    for name, options in chosen.items():
        record = stored_record(simulator, name)
        for option, value in options.items():
            rulebook(name).choose(record.options, option, value)
        if name == game:
            simulator.loader.load("tefuda.shell.session").open_session(None, record, True)
        else:
            record.save()
    if console or game:
        module = simulator.loader.load("tefuda.shell.settings")
        stored = module.Settings(NO_NOTICES)
        for name, choice in console.items():
            stored.choices[getattr(module, name.upper())] = choice
        stored.game = game or stored.game
        stored.save()
