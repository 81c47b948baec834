"""Outside programs that some tests run."""

import re
import shutil
import subprocess

import pytest


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def needs_tex(file):
    is_there = shutil.which("kpsewhich") and not subprocess.call(
        ["kpsewhich", file], stdout=subprocess.DEVNULL
    )
    return pytest.mark.skipif(not is_there, reason=f"TeX has no {file}")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def pdflatex(path, engine="pdflatex"):
    """Compile a file, and give whatever LaTeX found too large for the page or couldn't print."""
    run(engine, "-interaction=nonstopmode", "-halt-on-error", path.name, cwd=path.parent)
    log = path.with_suffix(".log").read_text(encoding="latin-1")
    return re.findall(r"^(?:Overfull|Missing character).*", log, re.MULTILINE)


def pdf_text(path):
    return run("pdftotext", "-enc", "UTF-8", str(path.with_suffix(".pdf")), "-", encoding="utf-8")
