"""The docs' Python examples run, with the starter's files under the names of the real ones."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from corpus.models import Corpus
from tests.full import examples
from tests.muchmore.starter import FILES

ROOT = Path(__file__).parents[2]


def test_every_python_example_runs_and_gives_what_it_shows(portal, tmp_path):
    Corpus.objects.update(name="pubmed")
    (tmp_path / "desc2026.gz").write_bytes(gzip.compress(FILES[0].read_bytes()))
    shutil.copy(FILES[1], tmp_path / "terms-de.tsv")
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    assert examples.BLOCK.search((ROOT / "docs/python.md").read_text())
    subprocess.run([sys.executable, "-P", examples.__file__, *pages], cwd=tmp_path, check=True)


def test_an_example_that_shows_a_wrong_value_fails(tmp_path):
    (page := tmp_path / "page.md").write_text("```python\n'ä'  # 'ä'\n1 + 1\n# 3\n```\n")
    with pytest.raises(AssertionError, match=r"page\.md:3 gives 2"):
        examples.run(page)
