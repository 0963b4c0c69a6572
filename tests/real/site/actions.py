"""What a person does with files and questions, on either page."""

import base64

from playwright.sync_api import expect

SLOW = {"timeout": 60_000}
NARROW = {"viewport": {"width": 360, "height": 640}}


def choose(page, button, path):
    """Press a button, and choose a file. The input must be one that iOS Safari can work with."""
    with page.expect_file_chooser() as chooser:
        page.locator(button).click()
    assert chooser.value.element.evaluate("(input) => input.isConnected && !input.accept")
    chooser.value.set_files(path)


def drop(page, name, data):
    script = """([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [name, base64.b64encode(data).decode()])


def downloaded(page, button, folder):
    """Press a button, and return the file that it gives, under the name that the page chose."""
    with page.expect_download(**SLOW) as download:
        page.locator(button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def answer(page, button):
    """Press one of a question's buttons. Return the question and then its details."""
    expect(page.locator("dialog")).to_be_visible(**SLOW)
    lines = page.locator("dialog h2, dialog li").all_inner_texts()
    page.get_by_role("dialog").get_by_role("button", name=button).click()
    expect(page.locator("dialog")).to_have_count(0)
    return lines


def english_in(page):
    """Return any common English words that the page shows."""
    text = page.inner_text("body")
    return [word for word in (" the ", " and ", " is ", "Display", "Piezo") if word in text]
