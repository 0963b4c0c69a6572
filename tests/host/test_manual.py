"""The manual's links lead somewhere, and so do the paths that the code gives to it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def anchors(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_finds_its_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!https?:)(\S+?)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_each_page_that_the_code_names_exists():
    kinds = ("firmware/**/*.py", "host_sim/**/*.py", "host_sim/**/*.js", "boards/*.toml")
    texts = (path.read_text(encoding="utf-8") for kind in kinds for path in ROOT.glob(kind))
    named = {name.rstrip(".") for text in texts for name in re.findall(r"\bdocs/[\w/.-]+", text)}
    assert len(named) > 5
    assert {name for name in named if not (ROOT / name).exists()} == set()
