"""Runs the sh and python blocks of each page of the manual, in order, in an empty folder."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from program import ENVIRONMENT, NERODE, ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.stem)
def test_the_examples_run(page):
    environment = {**ENVIRONMENT, "PATH": f"{Path(NERODE).parent}:{ENVIRONMENT['PATH']}"}
    script = ""
    for language, code in blocks(page):
        if language == "sh":
            code = f"__import__('subprocess').check_call(['bash', '-ec', {code!r}])\n"
        script += code
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    for page in [readme, *PAGES, *(ROOT / "results").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    assert [page.name for page in PAGES if f"docs/{page.name}" not in readme.read_text()] == []
