import shutil
import subprocess
from pathlib import Path

import polib

from tests.processes import MUCHMORE

ROOT = Path(__file__).parents[2]
GERMAN = "muchmore_site/locale/de/LC_MESSAGES/django"


def test_every_string_has_its_compiled_german(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "build", "tests")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=unwanted)
    subprocess.run([*MUCHMORE, "makemessages", "-l", "de", "--no-obsolete"], cwd=copy, check=True)
    wanted = polib.pofile(copy / f"{GERMAN}.po")
    assert [entry.msgid for entry in wanted if not entry.translated()] == []
    compiled = {(e.msgid, e.msgstr) for e in polib.mofile(ROOT / f"{GERMAN}.mo")}
    assert {(entry.msgid, entry.msgstr) for entry in wanted} <= compiled
