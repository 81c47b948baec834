"""A course's pcasteps.toml."""

import json
from pathlib import Path

import pytest

import pcasteps
from pcasteps.cli.main import main
from tests.samples import EXAMPLES, ROOT

EXAM = str(EXAMPLES / "exam.csv")


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(settings, *arguments):
        Path("pcasteps.toml").write_text(settings, "utf-8")
        return main(arguments), *capsys.readouterr()

    return run


def test_a_file_of_format_1_is_read_alike_by_the_command_and_by_python(course):
    path = ROOT / "tests/data/settings_format_1.toml"
    status, text, errors = course("", "solve", EXAM, "--config", str(path))
    assert (status, errors) == (0, "")
    for part in ("sample standard deviation", "### 1. Mittelwerte", r"\vec{u}_1", r"\theta_1"):
        assert part in text
    settings = pcasteps.read_settings(path)
    solution = pcasteps.solve(EXAM, **settings.conventions, **settings.working)
    assert solution.render(**settings.look) == text


@pytest.mark.parametrize(
    ("settings", "arguments", "divisor"),
    [
        ('divisor = "n"', "", "n"),
        ('divisor = "n"', "--divisor n-1", "n-1"),
        ('divisor = "n"', "--no-config", "none"),
        ('divisor = "none"', "--standardize", "n-1"),
        ('standardize = true\nsd = "sample"', "--no-standardize", "none"),
        ('standardize = true\nmethod = "shift"', "--no-center", "none"),
    ],
)
def test_the_command_line_wins(course, settings, arguments, divisor):
    _, text, errors = course(settings, "solve", EXAM, "--format=json", *arguments.split())
    assert (json.loads(text)["convention"]["divisor"], errors) == (divisor, "")


def test_a_given_matrix_takes_no_divisor_and_an_ending_beats_the_format(course):
    matrix = str(EXAMPLES / "block_matrix.csv")
    settings = 'divisor = "n"\nformat = "beamer"\nfigures = false'
    for name, start in (("a.md", "# A"), ("a.tex", r"\documentclass[aspectratio")):
        assert course(settings, "solve", matrix, "--matrix", "-o", name)[0] == 0
        assert Path(name).read_text("utf-8").startswith(start)


def test_notation_is_merged_key_by_key(course):
    settings = '[notation]\nmatrix = "C"\nbrackets = "round"'
    assert r"K = \begin{pmatrix}" in course(settings, "solve", EXAM, "--notation=matrix=K")[1]


def test_conventions_that_the_output_does_not_state_are_said(course):
    _, _, errors = course('divisor = "n"', "solve", EXAM, "--steps", "eigenvalues")
    assert errors == "pcasteps: pcasteps.toml sets divisor = n.\n"


def test_it_applies_to_check_and_generate(course):
    settings = 'divisor = "n-1"\nstyle = "brief"'
    _, text, _ = course(
        settings, "check", EXAM, str(EXAMPLES / "exam_answers.txt"), "--format=json"
    )
    assert json.loads(text)["first_error"] == "matrix"
    assert course(settings, "generate", "-o", "set", "--count", "1")[0] == 0
    assert json.loads(Path("set/assignment.json").read_bytes())["convention"]["divisor"] == "n-1"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('\ndevisor = "n"', 'line 2: "devisor" is not a setting'),
        ('divisor = "m"', 'line 1: divisor can\'t be "m"'),
        ('digits = "3"', "line 1: digits takes a whole number"),
        ("digits = 21", "line 1: digits = 21 is out of range"),
        ("divisor = n-1", "line 1, column 11"),
        ("format_version = 2", "Upgrade pcasteps"),
        ('[notation]\nvectors = "fat"', 'line 2: notation: vectors can\'t be "fat"'),
        ("[notation]\ndigits = 2", "line 2: digits is under [notation]"),
        ('templates = "nowhere"', "line 1: templates: nowhere is not a folder"),
    ],
)
def test_a_mistake_names_its_place(course, settings, message):
    status, text, errors = course(settings, "solve", EXAM)
    assert (status, text, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("pcasteps: pcasteps.toml")
    assert message in errors
