"""How the models find and order documents."""

from unittest.mock import Mock

import pytest
from django.core.management import CommandError

from corpus.models import Corpus, Document
from jobs.core.errors import UserError
from retrieval.core.index import tree
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.core.query.options import Options
from retrieval.core.ranking.expansion import QueryExpander
from retrieval.core.ranking.models import LATENT_MODELS, MAX_CLAUSES
from retrieval.core.ranking.resources import Resources
from retrieval.services import plans
from retrieval.services.searches import Search, scope_of
from retrieval.services.similar import similar_documents
from terminology.core.coindexing.counts import Coindexing
from terminology.core.thesaurus import Thesaurus
from tests.conftest import run_command

PAIRS = [
    ("The sweat was salty", "Der Schweiß war salzig"),
    ("The sweat was cold", "Der Schweiß war kalt"),
    ("The water was salty", "Das Wasser war salzig"),
    ("The water was cold", "Das Wasser war kalt"),
    ("The sweat was warm", "Der Schweiß war warm"),
    ("Fever in a child", "Fieber bei einem Kind"),
    ("Fever in the night", "Fieber in der Nacht"),
    ("Asthma in a child", "Asthma bei einem Kind"),
]


def search(text, lang="", model="default", **options):
    corpora = list(Corpus.objects.filter(name="papers"))
    return Search(text, corpora, lang, model, options=Options(**options))


def full(text, lang="", **options):
    return [hit.document.external_id for hit in search(text, lang, **options)[:50] if hit.full]


def marks(hit):
    return [text for text, marked in hit.caption.snippet.pieces if marked]


@pytest.fixture
def parallel_text(terms, tmp_path):
    paths = [tmp_path / f"pairs.en-de.{lang}" for lang in ("en", "de")]
    for path, lines in zip(paths, zip(*PAIRS, strict=True), strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    run_command("import_corpus", "pairs", *paths, "--public")


def test_a_word_without_a_concept_finds_its_translation(parallel_text, add):
    add(lang="en", sweat="We tested sweat.", water="We tested water.")
    [hit] = search("Schweiß", "de")[:10]
    assert (hit.document.external_id, hit.full, marks(hit)) == ("sweat", True, ["sweat"])
    assert full("Schweiß", "de", literal=True) == []


def test_one_word_of_a_concepts_name_is_no_translation_of_it():
    thesaurus = Mock(**{"name.return_value": "Cystic Fibrosis", "descendants.return_value": ()})
    resources = Resources(thesaurus, Coindexing.empty(), lambda *_: [("fibrosis", 0.5)])
    item = QueryItem(ItemKind.CONCEPT, "Mukoviszidose", (("mukoviszidose",),), ("C1",))
    expander = QueryExpander(resources, "de", Options(), with_related=False)
    assert expander.expand_briefly(item).anywhere.clauses[0].query.values == ("mukoviszidose",)


def test_a_cognate_is_a_match_and_a_shared_stem_only_a_partial_one(terms, add):
    add(lang="en", cognate="A biochemical test.", stem="Some biochemistry.", other="A biopsy.")
    hits = search("biochemisch", "de")[:10]
    assert [(hit.document.external_id, hit.full, marks(hit)) for hit in hits] == [
        ("cognate", True, ["biochemical"]),
        ("stem", False, ["biochemistry"]),
    ]


def test_an_abstract_in_either_language_beats_a_bare_title(terms, add):
    add(bare={"title": "Herzinsuffizienz"})
    add(de={"title": "Herzinsuffizienz", "text": "Herzinsuffizienz endet selten."})
    add(lang="en", en={"title": "Heart failure", "text": "Heart failure seldom ends."})
    for query in ("Herzinsuffizienz", "heart failure"):
        scores = {hit.document.external_id: hit.score for hit in search(query)[:10]}
        assert scores["bare"] < min(scores["de"], scores["en"])


def test_the_rarer_language_has_an_abstract_on_the_first_page(terms, add):
    english = {f"en{n}": "Fever, fever and fever." + " Then rest." * n for n in range(12)}
    add(lang="en", **english, de={"lang": "de", "text": "Fieber bei Asthma und Leberzirrhose."})
    assert full("Fieber").index("de") < 10


def test_feedback_reorders_hits_by_visible_documents_and_adds_none(terms, add):
    best = {f"best{n}": "Asthma and fever from pollen." for n in range(2)}
    add(lang="en", dust="Asthma from dust.", pollen="Asthma from pollen.", no="Pollen.", **best)
    hidden = {f"hidden{n}": "Asthma and fever from dust." for n in range(5)}
    add("secret", "en", public=False, **hidden)
    ids = [id for id, _ in search("asthma fever").ranking(10)]
    assert ids == ["best0", "best1", "pollen", "dust"]


def test_options(portal, add):
    add(lang="en", same="Heart disease was seen.", narrower="Heart failure was seen.")
    add(lang="en", denied="There was no heart disease.")
    add(german="Eine Herzkrankheit lag vor.")
    assert set(full("heart disease")) == {"same", "narrower", "denied", "german"}
    assert set(full("heart disease", narrower=False)) == {"same", "denied", "german"}
    assert set(full("heart diseases", literal=True)) == {"same", "denied"}
    assert set(full("heart disease", ignore_negated=True)) == {"same", "narrower", "german"}
    assert full("heart disease", ignore_negated=True, literal=True) == ["same"]
    assert "denied" not in dict(search("heart disease", ignore_negated=True).ranking(10))


def test_a_concept_is_related_if_its_records_are_often_about_the_sought_one():
    records = [["gout", "urate", "humans"]] * 15 + [["humans"]] * 300
    resources = Resources(Thesaurus.empty(), Coindexing.count(records), lambda *_: [])
    assert resources.related(("gout",)) == [("urate", 0.75)]


def test_contributions_add_up_to_the_score(terms, add):
    add(a={"title": "Leberzirrhose", "text": "Fieber beim Kind"}, b="Leber mit Fieber", c="Kind")
    for model in ("default", "bm25"):
        for query in ("Leberzirrhose Fieber beim Kind", "Fieber OR Kind", '"Fieber" Leber'):
            found = search(query, "de", model)
            scores = dict(found.scope.top(found.results.plan.hits, 10))
            reasons = plans.explain(found.results.plan, found.scope, list(scores))
            assert scores
            sums = {key: sum(share.score for share in shares) for key, shares in reasons.items()}
            assert sums == pytest.approx(scores, abs=0.002)


def test_a_pasted_paragraph_stays_within_the_clauses_that_engines_allow(terms, add):
    add(a="Fieber")
    words = [f"Wort{a}{b}" for a in "bdfgklmnp" for b in "bdfgklmnp"]
    found = search(" ".join(["Fieber", "Leberzirrhose", *words]), "de")
    assert leaves(tree.And(found.results.plan.hits, found.results.plan.full)) <= MAX_CLAUSES
    assert [(hit.document.external_id, hit.full) for hit in found[:10]] == [("a", False)]


def leaves(query):
    match query:
        case tree.Combination():
            return sum(map(leaves, query.clauses))
        case tree.Filtered():
            return sum(map(leaves, (query.query, *query.required, *query.excluded)))
        case tree.Weighted():
            return leaves(query.query)
    return 1


def test_similar_documents_cross_languages_and_stay_in_scope(terms, add):
    add(source="Leberzirrhose mit Fieber beim Kind", other="Asthma")
    add(lang="en", alike="A child with fever and liver cirrhosis", near="A child")
    add("secret", public=False, twin="Leberzirrhose mit Fieber beim Kind")
    scope = scope_of(Corpus.objects.filter(public=True))
    hits = similar_documents(Document.objects.get(external_id="source"), scope, 10)
    assert [Document.objects.get(pk=hit.number).external_id for hit in hits] == ["alike", "near"]


def test_latent_models_are_built_on_demand_and_cross_languages(parallel_text, add, tmp_path):
    add(lang="en", sweat="Sweat", fever="Fever")
    add("secret", "en", public=False, hidden="Sweat")
    with pytest.raises(UserError, match="not built yet"):
        search("Schweiß", "de", "lsa-tokens")
    (tmp_path / "topics.tsv").write_text("1\tSchweiß\n2\tFieber\n3\tunbekannt", encoding="utf-8")
    options = ["--corpus", "papers", "--topics", tmp_path / "topics.tsv", "--lang", "de"]
    for model in LATENT_MODELS:
        rows = map(str.split, run_command("search", *options, "--model", model).splitlines())
        assert [(row[0], row[2]) for row in rows if row[3] == "1"] == [
            ("1", "sweat"),
            ("2", "fever"),
        ]
        assert "hidden" not in dict(search("Schweiß", "de", model).ranking(10))


def test_a_latent_model_needs_parallel_text(terms, add, tmp_path):
    add(a="Fieber")
    (tmp_path / "topics.tsv").write_text("1\tFieber")
    options = ["--corpus", "papers", "--topics", tmp_path / "topics.tsv", "--model", "lsa-senses"]
    with pytest.raises(CommandError, match="English and German"):
        run_command("search", *options)
