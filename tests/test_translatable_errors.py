"""An error that a page can show is worded in the reader's language."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ERRORS = {"UserError", "FileError", "ServiceDown", "ValidationError"}
# Only the command line and the Python package, which are English, show what these raise.
COMMAND_LINE = (
    *(
        "management/",
        "muchmore/",
        "tests/",
        "benchmarks/",
        "build/",
        ".",
        "muchmore_site/operations/backups.py",
    ),
    *(
        "muchmore_site/operations/databases.py",
        "muchmore_site/home.py",
        "muchmore_site/operations/doctor.py",
    ),
    "jobs/command.py",
)


def plain_sentences(source):
    """The lines on which such an error is made from a literal of several words."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in ERRORS:
            for argument in call.args:
                parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
                texts = [part.value for part in parts if isinstance(part, ast.Constant)]
                if len(" ".join(map(str, texts)).split()) > 1:
                    yield call.lineno


def test_no_error_is_raised_with_plain_english():
    found = [
        f"{name}:{line}"
        for path in ROOT.glob("[!.]*/**/*.py")
        if not any(f"/{part}" in f"/{(name := path.relative_to(ROOT))}" for part in COMMAND_LINE)
        for line in plain_sentences(path.read_text())
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "lines"),
    [('UserError(f"{name} is too long")', [1]), ('UserError(message("It is too long"))', [])],
)
def test_plain_english_is_noticed(source, lines):
    assert list(plain_sentences(source)) == lines
