"""These tests fail, and do not skip, where the browser, a server or the real data is missing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests import servers
from tests.processes import muchmore, serving
from tests.servers import program

DATA = Path(os.environ.get("MUCHMORE_REAL_DATA", "../shared/data")).resolve()


def pytest_itemcollected(item):
    item.add_marker("full")
    # The tests that share a costly fixture run in one process, which then makes it once.
    for fixture in ("real_home", "homes", "opensearch"):
        if fixture in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(fixture))
            break


def reference_score(task, gold, output, folder):
    (folder / "output").write_text(output)
    scorer = DATA.parent / "tools/score.py"
    return json.loads(
        subprocess.check_output([sys.executable, scorer, task, gold, folder / "output"])
    )


@pytest.fixture(scope="session")
def real_home(tmp_path_factory):
    assert (DATA / "bundle.toml").exists(), f"the real data is not in {DATA}"
    home = tmp_path_factory.mktemp("real")
    muchmore(home, "load", DATA, MUCHMORE_WORKERS="2")
    return home


@pytest.fixture
def page(monkeypatch):
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(locale="en")
        faults = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
        browser.close()
        assert not faults


@pytest.fixture
def server(portal):
    with serving(portal) as server:
        yield server


@pytest.fixture
def admin_page(page, server):
    page.goto(f"{server.url}/login/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(server.password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{server.url}/")
    return page


@pytest.fixture(scope="session")
def postgresql():
    with servers.postgresql() as server:
        yield server


@pytest.fixture(scope="session")
def opensearch():
    with servers.opensearch() as server:
        yield server
