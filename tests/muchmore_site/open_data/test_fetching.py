import random

import pytest

from jobs.core.errors import UserError
from muchmore_site.open_data.fetching import ATTEMPTS, TransientError, download, with_retries

BODY = random.Random(0).randbytes(2_000_000)


@pytest.fixture
def fetch(server, tmp_path):
    server.files["big"] = BODY

    def fetch(name="big", progress=lambda done, total: None):
        download(f"{server.url}/{name}", tmp_path / name, progress)
        return (tmp_path / name).read_bytes()

    return fetch


def test_a_download_outlasts_errors_and_goes_on_where_it_broke_off(server, fetch):
    server.faults = [503, "cut", 429, "cut"]
    steps = []
    assert fetch(progress=lambda *step: steps.append(step)) == BODY
    assert server.seen[-1].headers["Range"] == "bytes=1500000-"
    assert steps == sorted(steps)
    assert steps[-1] == (len(BODY), len(BODY))


@pytest.mark.parametrize(
    ("body", "resumed"), [(BODY, True), (BODY[::-1], False)], ids=["same", "new"]
)
def test_a_later_attempt_resumes_only_the_same_file(server, fetch, tmp_path, body, resumed):
    server.faults = ["cut", *[500] * (ATTEMPTS - 1)]
    with pytest.raises(UserError, match="failed 6 times: it answered 500"):
        fetch()
    assert not (tmp_path / "big").exists()
    server.files["big"] = body
    steps = []
    assert fetch(progress=lambda done, total: steps.append(done)) == body
    assert (steps[1] > len(body) // 2) == resumed


def test_a_wrong_address_fails_at_once(server, fetch):
    with pytest.raises(UserError, match="404"):
        fetch("gone")
    assert len(server.seen) == 1


def test_the_pause_that_a_server_asks_for_can_be_cancelled():
    def busy():
        raise TransientError("busy", "120")

    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        with_retries(busy, "", cancel)
