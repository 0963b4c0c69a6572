"""Drives the install page, which is joined to real MicroPython by the stand-in for Web Serial."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.real.pty_board import PtyBoard
from tests.real.site import web_serial
from tests.real.site.actions import SLOW, answer


class InstallPage:
    """Has the methods of Playwright's page too."""

    SCRIPT = web_serial.SCRIPT

    def __init__(self, page):
        self.page, self.serial = page, web_serial.WebSerial(page)
        expect(page.locator("main")).to_be_visible()

    def __getattr__(self, name):
        return getattr(self.page, name)

    @contextmanager
    def plugged_in(self, flash, **cable):
        with PtyBoard(flash, **cable) as board:
            self.serial.plug_in(board.device)
            yield board
        self.serial.plug_in(None)

    @contextmanager
    def connected(self, flash, **cable):
        with self.plugged_in(flash, **cable) as board:
            assert self.connect().startswith(("Connected.", "接続しました。"))
            yield board

    def outcome(self):
        """Return the page's message once it is idle again."""
        expect(self.page.locator("body")).to_have_attribute("data-busy", "false", **SLOW)
        return self.page.inner_text("#status")

    def press(self, button):
        self.page.locator(button).click()
        return self.outcome()

    def connect(self):
        return self.press("#connect-button")

    def answer(self, button):
        """Answer a question, and return its lines once the page is idle again."""
        lines = answer(self.page, button)
        self.outcome()
        return lines

    def set_pin(self, name, pin):
        self.page.select_option(f"#pin-{name}", "" if pin is None else str(pin))

    def pins(self):
        """Return the pin that each row of the table shows."""
        script = "(all) => all.map(({ id, value }) => [id.slice(4), value ? Number(value) : null])"
        return dict(self.page.locator("#pins select").evaluate_all(script))
