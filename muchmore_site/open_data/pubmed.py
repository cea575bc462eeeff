"""Fetching a query's records from NCBI's E-utilities."""

import gzip
import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import requests
from django.conf import settings
from lxml import etree

from corpus.core.files.xml import Element
from jobs.core.errors import UserError
from linguistics.messages import message
from muchmore_site.open_data.fetching import (
    ATTEMPTS,
    TIMEOUT_SECONDS,
    Progress,
    TransientError,
    expect_success,
    with_retries,
)

MOST_IDS = 9_999
BATCH_RECORDS = 500
RECORD_BYTES = 15_000
EARLIEST = date(1700, 1, 1)


@dataclass(frozen=True)
class PubMedMatches:
    """How many records a query finds, and their PMIDs if these were asked for."""

    count: int
    ids: list[str]
    # The parts of the query that PubMed did not understand and left out.
    ignored: list[str]


class PubMed:
    """A client that keeps to NCBI's rate limit. It calls `pulse` often, so a job can stop it."""

    def __init__(
        self, email: str, pulse: Callable[[], None] = lambda: None, attempts: int = ATTEMPTS
    ) -> None:
        self._identity = {"db": "pubmed", "tool": "muchmore", "email": email}
        if settings.NCBI_API_KEY:
            self._identity["api_key"] = settings.NCBI_API_KEY
        self._gap = 1 / (10 if settings.NCBI_API_KEY else 3)
        self._next_request = 0.0
        self._pulse, self._attempts = pulse, attempts

    def survey(self, query: str) -> PubMedMatches:
        """Counts the query's records. Raises UserError if they are none or too many."""
        return self._acceptable(self._search(query, retmax="0"))

    def find(self, query: str) -> PubMedMatches:
        """Lists all the query's PMIDs, by ranges of dates where PubMed would cut the list."""
        found = self._acceptable(self._search(query))
        ids = found.ids
        if len(ids) < found.count:
            ids = ids + self._between(query, EARLIEST, date.today() + timedelta(days=1))
        return PubMedMatches(found.count, sorted(set(ids), key=int), found.ignored)

    def fetch(self, ids: list[str], folder: Path, progress: Progress) -> tuple[list[Path], int]:
        """Downloads records, and returns the files and their count. Earlier files are kept."""
        folder.mkdir(parents=True, exist_ok=True)
        files, records = [], 0
        for start in range(0, len(ids), BATCH_RECORDS):
            progress(start, len(ids))
            batch = ",".join(ids[start : start + BATCH_RECORDS])
            file = folder / f"pubmed-{hashlib.sha256(batch.encode()).hexdigest()[:16]}.xml.gz"
            if not file.exists():
                reply = self._ask("efetch", "PubmedArticleSet", id=batch, retmode="xml")
                part = file.with_suffix(".part")
                part.write_bytes(gzip.compress(etree.tostring(reply), 1, mtime=0))
                part.rename(file)
            if held := len(_parse(gzip.decompress(file.read_bytes()))):
                files.append(file)
                records += held
        return files, records

    def _acceptable(self, found: PubMedMatches) -> PubMedMatches:
        if not found.count:
            raise UserError(message("PubMed finds nothing for this query."))
        if found.count > settings.PUBMED_LIMIT:
            raise UserError(
                message(
                    "PubMed finds {n:,} records, and the limit is "
                    "{limit:,}. Narrow the query, for example by year.",
                    n=found.count,
                    limit=settings.PUBMED_LIMIT,
                )
            )
        return found

    def _between(self, query: str, first: date, last: date) -> list[str]:
        # A record has one entry date, but may have two dates of publication.
        found = self._search(
            query, datetype="edat", mindate=f"{first:%Y/%m/%d}", maxdate=f"{last:%Y/%m/%d}"
        )
        if found.count <= max(MOST_IDS, len(found.ids)):
            return found.ids
        if first == last:
            raise UserError(
                message(
                    "{n:,} of the records entered PubMed on {day}, and it lists only "
                    "{most:,} at a time. Split the query into narrower ones.",
                    n=found.count,
                    day=first,
                    most=MOST_IDS,
                )
            )
        middle = first + (last - first) // 2
        earlier = self._between(query, first, middle)
        return earlier + self._between(query, middle + timedelta(days=1), last)

    def _search(self, query: str, retmax: str = str(MOST_IDS), **dates: str) -> PubMedMatches:
        reply = self._ask("esearch", "eSearchResult", term=query, retmax=retmax, **dates)
        count = reply.findtext("Count") or ""
        ids = [element.text or "" for element in reply.iterfind("IdList/Id")]
        if not all(number.isdecimal() for number in (count, *ids)):
            raise UserError(message("PubMed's reply to the search could not be read."))
        ignored = [element.text or "" for element in reply.iterfind("ErrorList/*")]
        return PubMedMatches(int(count), ids, ignored)

    def _ask(self, utility: str, root: str, **parameters: str) -> Element:
        address = f"{settings.EUTILS_URL.rstrip('/')}/{utility}.fcgi"

        def attempt() -> Element:
            self._pulse()
            time.sleep(max(0, self._next_request - time.monotonic()))
            try:
                # Always POST: id lists are long, and the key stays out of addresses and errors.
                response = requests.post(
                    address, self._identity | parameters, timeout=TIMEOUT_SECONDS
                )
            finally:
                self._next_request = time.monotonic() + self._gap
            return _read(response, root)

        return with_retries(attempt, address, self._pulse, self._attempts)


def _parse(content: bytes) -> Element:
    parser = etree.XMLParser(load_dtd=False, no_network=True, resolve_entities=False)
    return etree.fromstring(content, parser)


def _read(response: requests.Response, root: str) -> Element:
    """An error comes as XML or JSON, and with any status, 200 included."""
    if response.status_code not in (200, 400):
        expect_success(response)
    try:
        if response.content.lstrip().startswith(b"{"):
            error = str(response.json().get("error", "an unknown error"))
        else:
            reply = _parse(response.content)
            error = " ".join((e.text or "an unknown error").strip() for e in reply.iter("ERROR"))
    except (etree.XMLSyntaxError, ValueError):
        raise TransientError(message("its reply was cut off or damaged")) from None
    if error:
        raise UserError(message("PubMed reports: {error}", error=error))
    if reply.tag != root:
        raise TransientError(message("its reply was not what was asked for"))
    return reply
