"""The programs that some tests need: fetched where that is possible, and otherwise skipped."""

import os
import shutil

import pytest

from host_sim.check import runtimes


def _missing(advice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def _required(find):
    try:
        return find()
    except runtimes.MissingRuntime as error:
        _missing(str(error))


def micropython():
    return _required(runtimes.unix_port)


def webassembly():
    return _required(runtimes.webassembly)


def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Chromium: install it with your package manager, or name it in CHROMIUM"
    )


def firefox():
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Firefox: install it with your package manager, or name it in FIREFOX"
    )
