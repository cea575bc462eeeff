"""A running portal: result pages, completions, small changes, and a crowd during an import."""

import json
import os
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import requests

from benchmarks.bench import Bench, muchmore, percentiles, report
from tests.processes import Server, serving

USERS = 20
# A person reads between two searches.
PAUSE_SECONDS = (2, 6)
PASSWORD = uuid.uuid4().hex


def run(bench: Bench) -> None:
    """Serves the home and prints the times. It leaves an admin, a corpus and a term behind."""
    name = f"bench-{uuid.uuid4().hex[:8]}"
    account = "--noinput", "--username", name, "--email", "bench@example.org"
    muchmore(bench.home, "createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    with serving(bench.home) as server, requests.Session() as admin:
        admin.trust_env, admin.auth = False, (name, PASSWORD)
        measure_pages(bench, server)
        _small_changes(server, admin, name)
        _crowd(bench, server, admin, name)


def queries(bench: Bench) -> list[str]:
    """The topics of the retrieval sets: headings and whole questions, in both languages."""
    files = (folder / f"topics.{lang}.tsv" for folder, lang in bench.topics())
    found = [line.split("\t")[1] for file in files for line in file.read_text().splitlines()]
    random.Random(0).shuffle(found)
    return found


def measure_pages(bench: Bench, server: Server) -> None:
    """Prints the times of result pages and completions, after twenty pages to warm the server."""
    asked = queries(bench)
    for query in asked[:20]:
        server.get(f"/?q={quote(query)}")
    times = {query: _timed(server, f"/?q={quote(query)}") for query in asked[20:]}
    report("result pages", percentiles(list(times.values())))
    report("  of up to four words", percentiles([t for q, t in times.items() if q.count(" ") < 4]))
    starts = [query[:length] for query in asked[:100] for length in (3, 6)]
    completions = [_timed(server, f"/api/v1/search/completions/?q={quote(s)}") for s in starts]
    report("completions", percentiles(completions))


def _timed(server: Server, path: str) -> float:
    started = time.monotonic()
    server.get(path)
    return time.monotonic() - started


def _upload(server: Server, admin: requests.Session, corpus: str, rows: list[dict]) -> str:
    files = {"files": ("documents.jsonl", "\n".join(map(json.dumps, rows)))}
    job = admin.post(f"{server.url}/api/v1/corpora/", {"name": corpus, "public": True}, files=files)
    return f"{server.url}/api/v1/jobs/{job.json()['id']}/"


def _small_changes(server: Server, admin: requests.Session, corpus: str) -> None:
    def seconds_until_found(query: str) -> str:
        address = f"{server.url}/api/v1/search/?corpus={corpus}&q={query}"
        while not requests.get(address, proxies={"http": ""}).json().get("count"):
            time.sleep(0.2)
        return f"{time.monotonic() - started:.1f} s"

    for label in ("the worker's first", "a further"):
        word = "".join(chr(ord("a") + byte % 26) for byte in os.urandom(12)).title()
        started = time.monotonic()
        _upload(server, admin, corpus, [{"id": word, "lang": "de", "text": f"Der Befund: {word}."}])
        report(f"{label} document, until searchable", seconds_until_found(word))
    started = time.monotonic()
    term = {"concept": "D006333", "lang": "de", "text": word}
    admin.post(f"{server.url}/api/v1/local-terms/", json=term).raise_for_status()
    report("a term, until searchable", seconds_until_found("concept:D006333"))


def _crowd(bench: Bench, server: Server, admin: requests.Session, corpus: str) -> None:
    source = (bench.data / "gold/retrieval/cystic-fibrosis/documents.jsonl").read_text()
    rows = [json.loads(line) for line in source.splitlines()]
    job = _upload(server, admin, corpus, rows + [row | {"id": f"{row['id']}b"} for row in rows])
    asked, importing = queries(bench), True

    def user(seed: int) -> list[float]:
        chance, times = random.Random(seed), []
        time.sleep(chance.uniform(0, PAUSE_SECONDS[1]))
        while importing:
            times.append(_timed(server, f"/?q={quote(chance.choice(asked))}"))
            time.sleep(chance.uniform(*PAUSE_SECONDS))
        return times

    with ThreadPoolExecutor(USERS) as pool:
        users = [pool.submit(user, seed) for seed in range(USERS)]
        try:
            while admin.get(job).json()["state"] in ("queued", "running"):
                time.sleep(3)
        finally:
            importing = False
    # A page that failed raises here.
    times = [seconds for each in users for seconds in each.result()]
    report(f"{USERS} users during an import, no error", percentiles(times))
