"""The plans that ranking models make."""

import pytest

from retrieval.core.index import tree
from retrieval.core.ranking.models import MAX_CLAUSES
from retrieval.services import plans
from tests.retrieval.searching import search


def leaves(query):
    match query:
        case tree.Combination():
            return sum(map(leaves, query.clauses))
        case tree.Filtered():
            return sum(map(leaves, (query.query, *query.required, *query.excluded)))
        case tree.Weighted():
            return leaves(query.query)
    return 1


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


def test_a_sentence_prefers_its_own_wording_to_another_name(terms, cli, tmp_path, add):
    (tmp_path / "synonym.tsv").write_text("concept\tlang\tterm\nC12\ten\tPyrexia")
    cli("import_terminology", tmp_path / "synonym.tsv")
    add(lang="en", fever="Fever follows cold nights.", pyrexia="Pyrexia follows cold nights.")
    for word in ("fever", "pyrexia"):
        found = search(f"{word} follows cold nights", "en")
        best, second = found.explained(found[:2])
        assert best.document.external_id == word
        assert (word, "wording") in [share[:2] for share in best.explanation]
        assert (word, "wording") not in [share[:2] for share in second.explanation]


def test_a_question_finds_papers_that_lack_its_quoted_name(terms, add):
    add(lang="en", a="Asthma and fever in a child.")
    assert search('"Fevergone" asthma fever child', "en").ranking(5) == []
    [hit] = search('Is "Fevergone" for asthma and fever in a child?', "en")[:5]
    assert (hit.full, hit.missing) == (False, ["Fevergone"])
