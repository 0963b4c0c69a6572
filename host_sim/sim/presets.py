"""Writes `--set` and `--game` to the flash before power-on, with the firmware's own code."""

from types import SimpleNamespace
from typing import Any

from host_sim.build.guide import LANGUAGES, Guide
from host_sim.errors import BadInput
from host_sim.sim.simulator import Simulator

# The console's own settings: each one's values, in the order in which the firmware counts them
CONSOLE_SETTINGS = {
    "language": LANGUAGES,
    "sound": ("medium", "loud", "off", "quiet"),
    "brightness": ("medium", "high", "low"),
    "pace": ("normal", "fast", "slow"),
    "flip": ("no", "yes", "keys-too"),
}


def _require_saved(success: bool, _notice: int) -> None:
    if not success:
        raise BadInput("--set and --game need a flash that is writable and has no newer saves")


# Stands in for the firmware's on-screen notices: it shows nothing, and raises if a save fails.
NO_NOTICES = SimpleNamespace(post=lambda notice: None, report_save=_require_saved)


def load_save(simulator: Simulator, game: str, linked: bool = False) -> Any:
    """Return the firmware's SaveGame for a game, read from the simulator's flash."""
    module = simulator.loader.load(f"tefuda.shell.{'link' if linked else 'saves'}.save_game")
    kind = module.LinkedSaveGame if linked else module.SaveGame
    return kind(simulator.loader.load("tefuda.shell.play.game_list").find(game), NO_NOTICES)


def _options_by_game(settings: dict[str, str], guides: list[Guide]) -> dict[str, dict[str, str]]:
    """Return the settings by game. Each goes to every game that has that option and value."""
    chosen: dict[str, dict[str, str]] = {}
    options = [(guide, option) for guide in guides for option in guide.options]
    for name, value in settings.items():
        named = [(guide, option) for guide, option in options if option.name == name]
        if not named:
            known = dict.fromkeys([*CONSOLE_SETTINGS, *(option.name for _, option in options)])
            raise BadInput(f"there is no setting {name!r}; use {', '.join(known)}")
        games = [guide.game for guide, option in named if value in option.values]
        if not games:
            named[0][0].encode({name: value})  # raises, and lists the values
        for game in games:
            chosen.setdefault(game, {})[name] = value
    return chosen


def _console_choices(settings: dict[str, str], guide: Guide | None) -> dict[str, int]:
    """Return the console's own settings, each as the index of its value.

    If the game of `guide` has an option of the same name, the setting is left for that game.
    """
    own = [option.name for option in guide.options] if guide else []
    choices = {}
    for name, value in settings.items():
        if name in CONSOLE_SETTINGS and name not in own:
            *others, last = values = CONSOLE_SETTINGS[name]
            if value not in values:
                raise BadInput(f"{name} cannot be {value!r}; use {', '.join(others)} or {last}")
            choices[name] = values.index(value)
    return choices


def preset(
    simulator: Simulator, settings: dict[str, str], game: str | None, deal: bool = True
) -> None:
    """Save settings and options on a console that is not yet on, and deal a match of `game`.

    With a game, every option must be one of that game's. Without `deal`, its options are saved but
    no match is started.
    """
    layout, guide_of = simulator.source.layout, simulator.source.assets.guide
    game = None if game is None else layout.game_named(game)
    console = _console_choices(settings, guide_of(game) if game else None)
    options = {name: value for name, value in settings.items() if name not in console}
    chosen = {game: options} if game else _options_by_game(options, [*map(guide_of, layout.games)])
    if game:
        guide_of(game).encode(options)  # refuses a bad option before the flash is touched
    game = game if deal else None

    for name, options in chosen.items():
        save_game = load_save(simulator, name)
        save_game.options[:] = guide_of(name).encode(options, save_game.options)
        if name == game:
            game_code = simulator.loader.load("tefuda.shell.play.game_code")
            game_code.session_class(save_game)(None, save_game).deal()
        else:
            save_game.save()
    if console or game:
        module = simulator.loader.load("tefuda.shell.saves.settings")
        stored = module.Settings(NO_NOTICES)
        for name, choice in console.items():
            stored.choices[getattr(module, name.upper())] = choice
        stored.game = game or stored.game
        stored.save()
