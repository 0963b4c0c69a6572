"""The programs that some tests need: fetched where that is possible, and otherwise skipped."""

import importlib
import os
import shutil

import pytest

from host_sim.check import runtimes


def _missing(advice):
    if os.environ.get("CI"):
        pytest.fail(advice)
    pytest.skip(advice, allow_module_level=True)


def _required(find):
    try:
        return find()
    except runtimes.MissingRuntime as error:
        _missing(str(error))


def micropython():
    return _required(runtimes.unix_port)


def webassembly():
    return _required(runtimes.webassembly)


def littlefs():
    try:
        return importlib.import_module("littlefs")
    except ImportError:
        _missing("needs littlefs-python: on Python 3.15, pip install it with a C compiler at hand")


def chromium():
    """The headless shell has no window to draw, and so takes a third less processor time."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Chromium: install it with your package manager, or name it in CHROMIUM"
    )


def firefox():
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Firefox: install it with your package manager, or name it in FIREFOX"
    )
