"""The manual's `sh` and `python` blocks are run, page by page, and its links are followed.

A `console` block installs or serves something. CI and the browser tests run those.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pcasteps.cli.main import main
from pcasteps.cli.parser import EXAMPLES as COMMANDS
from tests.samples import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_page_s_commands_and_code_run(page, tmp_path):
    for program in ("pandoc", "pdflatex"):
        if any(program in code for _, code in blocks(page)) and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # `check` ends with 1 when it finds a mistake, as it does in the examples.
    lenient = 'pcasteps() { command pcasteps "$@" || [ "$1$?" = check1 ]; }\n'
    for language, code in blocks(page):
        command = (
            ["bash", "-ec", lenient + code] if language == "sh" else [sys.executable, "-c", code]
        )
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, input=b""
        )
        assert (done.returncode, b"Traceback" in done.stderr) == (0, False), (code, done.stderr)


@pytest.mark.parametrize("page", [*PAGES, EXAMPLES / "README.md"], ids=lambda page: page.name)
def test_a_page_s_links_lead_somewhere(page):
    for file, _, anchor in (
        link.partition("#")
        for link in re.findall(r"\]\((?!http)([\w./#-]+)\)", page.read_text("utf-8"))
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(name, capsys):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    assert re.search(rf"examples?:\n  pcasteps {name} ", capsys.readouterr().out)
