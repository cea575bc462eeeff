"""The `muchmore` command itself, in processes of its own."""

import re
import shutil

import psycopg

from tests import servers
from tests.processes import muchmore, serving


def test_help_lists_our_commands_and_djangos_still_work(home):
    listed = re.findall(r"^  (\w+) +\w", muchmore(home, "--help").stdout, re.MULTILINE)
    assert {"serve", "import_corpus", "backup", "search", "evaluate", "worker"} <= set(listed)
    assert not {"runserver", "flush", "makemessages", "axes_reset", "spectacular"} & set(listed)
    assert "does not exist" in muchmore(home, "changepassword", "nobody", check=False).stderr


def test_restore_refuses_a_running_portal_but_not_a_killed_one(starter_home, empty_home, tmp_path):
    home = shutil.copytree(starter_home, tmp_path / "home")
    with serving(home):
        refused = muchmore(home, "restore", empty_home, "--replace", check=False)
    assert (refused.returncode, "serve (PID" in refused.stderr) == (1, True)
    assert "Restored" in muchmore(home, "restore", empty_home, "--replace").stderr


def test_restore_refuses_a_database_that_another_machine_uses(empty_home, postgresql, tmp_path):
    url = servers.new_database(postgresql)
    restore = (tmp_path / "home", "restore", empty_home, "--replace")
    with psycopg.connect(url, application_name="muchmore"):
        refused = muchmore(*restore, check=False, DATABASE_URL=url)
    assert (refused.returncode, "running: a connection from" in refused.stderr) == (1, True)
