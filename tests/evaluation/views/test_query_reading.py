import pytest
from django.test import Client

from corpus.models import Corpus
from evaluation.models import GoldSet
from tests.browsing import visit
from tests.evaluation.pages import evaluated, results_on, upload, written
from tests.evaluation.views.test_dashboards import table_rows

ROWS = [
    ("lay", "de", "Luftnot bei Herzschwäche", "D004417|D001249/D006333"),
    ("lay", "de", "Husten mit <b>Rasseln</b>", "D003371|D012818"),
    ("misspelt", "de", "Lungenentzündunk", "D011014"),
    ("misspelt", "en", "zzyzx", "D011014"),
    ("icd10", "de", "J45.9", "D001249"),
]


@pytest.fixture
def researcher(portal, sign_in, tmp_path):
    client = sign_in("researcher")
    GoldSet.objects.all().delete()
    table = "\n".join(map("\t".join, [("kind", "lang", "query", "concepts"), *ROWS]))
    page = upload(client, "Upload queries", name="ward", files=written(tmp_path / "w.tsv", table))
    assert "5 queries" in page.text and "Asthma D001249 / Heart Failure D006333" in page.text
    return client


def test_queries_are_read_as_the_api_reads_them_and_each_can_be_seen(researcher):
    page = evaluated(researcher, "Query reading")

    whole = results_on("ward").get(slice="")
    cases = researcher.get(f"/api/v1/evaluation/results/{whole.pk}/cases/").json()["results"]
    assert len(cases) == len(ROWS)
    for case in cases:
        answer = Client().get("/api/v1/search/", {"q": case["query"]}).json()
        read = {concept["id"] for item in answer["query"]["items"] for concept in item["concepts"]}
        assert ({one["id"] for one in case["read"]}, case["count"]) == (read, answer["count"])
    right = sum(case["kind"] == "read-right" for case in cases)
    rows = table_rows(page, "ward: in all")
    assert rows["All queries"][1].startswith(f"{right / 5:.3f}")
    assert rows["Without the kind icd10"][1].startswith(f"{right / 4:.3f}")
    assert rows["Language: en"][0] == "1"
    assert [cell[:5] for cell in table_rows(page, "ward: by kind")["lay"][:3]] == [
        *("2", "0.500", "1.000")
    ]

    [link] = page.tree.xpath("//tr[th='lay']/td[2]/a/@href")
    misread = visit(researcher, link)
    assert misread.texts("//span[@class='chip']") == ["Misread"]
    [card] = misread.texts("//article")
    assert "Husten mit <b>Rasseln</b>" in card and "Read as Cough D003371" in card
    assert "D012818 Missed" in card and "D003371 Missed" not in card
    assert (
        misread.follow("Search for it now").tree.xpath("//input[@name='q']/@value")[0] == ROWS[1][2]
    )
    assert "Luftnot bei Herzschwäche" in misread.follow("Show all").text


def test_a_second_run_is_paired_with_the_first_without_a_public_corpus(researcher):
    Corpus.objects.update(public=False)
    evaluated(researcher, "Query reading")
    page = evaluated(researcher, "Query reading")
    assert "With a full match" not in page.text
    result = page.follow("2", near="lay")
    assert len(result.tree.xpath("//select[@name='against']//option")) == 1
    assert "A wins 0, loses 0 and ties 2" in result.submit("Paired test").text
