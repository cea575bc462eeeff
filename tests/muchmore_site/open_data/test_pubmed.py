import pytest
from django.core.management import CommandError

from corpus.models import Document
from jobs.core.errors import UserError
from jobs.models import Job
from muchmore_site.open_data.pubmed import PubMed
from tests.browsing import visit

EMAIL = "library@example.org"
DOWNLOAD = ("download", "pubmed", "--query", "asthma & übel", "--email", EMAIL, "--yes")


def ignore(*arguments):
    pass


def test_more_records_than_one_search_lists_are_fetched_by_date(server, tmp_path):
    server.entered = {n: f"{1990 + n % 30}/{1 + n % 12:02}/{1 + n % 28:02}" for n in range(12_000)}
    pubmed = PubMed(EMAIL)
    found = pubmed.find("asthma")
    assert found.ids == [str(n) for n in range(12_000)]
    assert pubmed.fetch(found.ids, tmp_path, ignore)[1] == 12_000


def test_too_many_records_are_refused_rather_than_cut_short(server, settings):
    server.entered = dict.fromkeys(range(10_000), "2001/02/03")
    with pytest.raises(UserError, match="10,000 of the records entered PubMed on 2001-02-03"):
        PubMed(EMAIL).find("asthma")
    settings.PUBMED_LIMIT = 5_000
    with pytest.raises(UserError, match="the limit is 5,000"):
        PubMed(EMAIL).survey("asthma")


@pytest.mark.parametrize(("key", "gap"), [("", 1 / 3), ("secret", 1 / 10)])
def test_requests_and_their_retries_keep_the_rate_and_say_who_asks(
    server, settings, pauses, key, gap
):
    settings.NCBI_API_KEY = key
    server.entered = {1: "2020/01/01"}
    server.faults = [429, 502, "cut", b"<eSearchResult><Count>"]
    assert PubMed(EMAIL).find("asthma").ids == ["1"]
    assert pauses == pytest.approx([0, gap, gap, gap, gap])
    identities = {(s.form["tool"], s.form["email"], s.form.get("api_key", "")) for s in server.seen}
    assert identities == {("muchmore", EMAIL, key)}


@pytest.mark.parametrize(
    "faults",
    [
        [b"<eSearchResult><ERROR>Backend failed</ERROR></eSearchResult>"],
        [None, b"<eFetchResult><ERROR>Backend failed</ERROR></eFetchResult>"],
        [None, b'{"error": "Backend failed"}'],
    ],
)
def test_an_error_in_a_200_reply_fails_the_job_with_its_message(server, cli, faults):
    server.entered = {1: "2020/01/01"}
    server.faults = [None, *faults]
    with pytest.raises(CommandError, match="PubMed reports: Backend failed"):
        cli(*DOWNLOAD)
    assert "Backend failed" in Job.objects.get(kind="download", state="failed").error


def test_batches_that_arrived_are_not_fetched_again(server, tmp_path):
    ids = [str(n) for n in range(1, 1200)]
    server.faults = [None, None, b'{"error": "gone"}']
    with pytest.raises(UserError):
        PubMed(EMAIL).fetch(ids, tmp_path, ignore)
    assert PubMed(EMAIL).fetch(ids, tmp_path, ignore)[1] == len(ids)
    assert len(server.seen) == 4


def test_the_page_counts_first_and_the_job_names_a_shortfall(server, sign_in, work):
    server.entered, server.withheld = dict.fromkeys([1, 2, 3], "2020/01/01"), {3}
    admin = sign_in("admin")
    form = {"query": "asthma & übel", "email": EMAIL, "name": "lungs"}
    count = visit(admin, "/corpora/").follow("Get open data").submit("Count the records", **form)
    assert "PubMed finds 3 records" in count.text
    assert [(seen.path, seen.form["term"]) for seen in server.seen] == [
        ("/esearch.fcgi", form["query"])
    ]
    job = count.submit("Download and import")
    work()
    assert "counted 3 records but delivered 2" in job.reload().text
    assert Document.objects.filter(corpus__name="lungs", corpus__public=False).count() == 2
    assert admin.get("/api/v1/search/?q=cohort").json()["count"] == 2
