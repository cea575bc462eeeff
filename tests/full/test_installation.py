"""The wheel, installed in a fresh environment and used outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.muchmore.starter import FILES
from tests.processes import serving

ROOT = Path(__file__).parents[2]
FROM_FILES = f"""
import sys, muchmore
[mention] = muchmore.Annotator.from_files(*{list(map(str, FILES))}).annotate("Kein Fieber")
print(mention.concept, "django" in sys.modules)
"""
FROM_HOME = """
import muchmore
print(muchmore.open("home").search("Herzinsuffizienz")[0].corpus)
"""
FROM_SPACY = f"""
import spacy
nlp = spacy.blank("de")
nlp.add_pipe("muchmore", config={{"files": {list(map(str, FILES))}}})
import muchmore
print(nlp("Kein Fieber").ents[0].kb_id_, muchmore.__file__)
"""


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    [wheel] = folder.glob("*.whl")
    install = ["install", "-q", "--no-compile", "--constraint", ROOT / "requirements.txt", wheel]
    subprocess.run([folder / "env/bin/pip", *install], check=True, env=outside_the_checkout())
    return folder / "env"


def outside_the_checkout(**variables):
    return {**os.environ, "PYTHONPATH": "", **variables}


def run(python, program, folder, **variables):
    environment = outside_the_checkout(**variables)
    done = subprocess.run(
        [python, "-c", program], cwd=folder, env=environment, capture_output=True, text=True
    )
    return done.stdout.strip() or done.stderr


def test_it_serves_and_opens_a_home_beside_modules_with_our_names(env, tmp_path):
    for name in ("corpus.py", "accounts.py"):
        (tmp_path / name).touch()
    with serving(tmp_path / "home", [env / "bin/muchmore"], tmp_path, PYTHONPATH="") as server:
        assert b"<mark" in server.get("/?q=Herzinsuffizienz")
        assert b"--accent" in server.get("/static/site.css")
        assert b"openapi" in server.get("/api/v1/schema/")
        assert run(env / "bin/python", FROM_HOME, tmp_path) == "starter"
    assert f"{tmp_path / 'corpus.py'} shadows" in run(env / "bin/python", FROM_FILES, tmp_path)


def test_it_annotates_without_django_and_from_spacy(env, tmp_path):
    [packages] = env.glob("lib/*/site-packages")
    assert (packages / "muchmore/py.typed").exists()
    home = str(tmp_path / "home")
    assert run(env / "bin/python", FROM_FILES, tmp_path, MUCHMORE_HOME=home) == "D005334 False"
    assert not list(tmp_path.iterdir())
    # spaCy comes from the tests' environment, and the entry point from the wheel.
    found = run(sys.executable, FROM_SPACY, tmp_path, PYTHONPATH=str(packages))
    assert found == f"D005334 {packages / 'muchmore/__init__.py'}"
