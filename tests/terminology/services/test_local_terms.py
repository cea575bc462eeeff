import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import AuditEntry
from jobs.core.errors import UserError
from jobs.models import Job
from terminology import lexicon
from terminology.core.records import ConceptTerm
from terminology.models import LocalTerm
from terminology.services import local_terms
from tests.terminology.files import TERMS_HEADER, write
from wsd.annotations import current_annotator


def senses(text):
    return [mention.concept for mention in current_annotator().annotate(text, "de").mentions]


def test_a_synonym_applies_at_once_without_a_rebuild(imported):
    before = lexicon.current()
    term = local_terms.add_term(None, "heart failure", "Deutsch", " Pumpschwäche ")
    assert local_terms.add_term(None, "D006333", "de", "Pumpschwäche") == term
    assert lexicon.current().added == {ConceptTerm("D006333", "de", "Pumpschwäche")}
    assert lexicon.current().thesaurus is before.thesaurus
    assert senses("Pumpschwäche") == ["D006333"]
    assert Job.objects.filter(kind="refresh", state="queued").count() == 1
    assert AuditEntry.objects.filter(action="add term").count() == 1

    local_terms.remove(None, term)
    assert senses("Pumpschwäche") == []


def test_a_blocked_term_names_no_concept_until_unblocked(imported):
    block = local_terms.block_term(None, "de", "Ödem")
    assert lexicon.current().blocked == {ConceptTerm("", "de", "Ödem")}
    assert senses("Ödem") == []
    local_terms.remove(None, block)
    assert senses("Ödem") == ["D004487"]


def test_swapping_one_term_for_another_is_noticed_by_one_query(imported):
    first = local_terms.add_term(None, "D006333", "de", "Eins")
    lexicon.current()
    local_terms.remove(None, first)
    local_terms.add_term(None, "D006333", "de", "Zwei")
    assert [term.text for term in lexicon.current().added] == ["Zwei"]
    with CaptureQueriesContext(connection) as queries:
        lexicon.current()
    assert len([query for query in queries if "terminology_" in query["sql"]]) == 1


def test_a_term_without_its_concept_rests(imported):
    LocalTerm.objects.create(concept="gone", lang="de", text="Waise")
    assert lexicon.current().added == frozenset()


def test_unclear_input_is_refused_with_its_cause(imported, cli, tmp_path):
    cli("import_terminology", write(tmp_path, "more.tsv", f"{TERMS_HEADER}L1\tde\tÖdem\t1\n"))
    for concept, lang, text, cause in [
        ("Ödem", "de", "Wasser", "several concepts.*D004487.*L1"),
        ("D999999", "de", "Wasser", "No concept"),
        ("D004487", "Elvish", "Wasser", "not a language"),
        ("D004487", "de", "?!", "letter or digit"),
    ]:
        with pytest.raises(UserError, match=cause):
            local_terms.add_term(None, concept, lang, text)
    assert not LocalTerm.objects.exists()
