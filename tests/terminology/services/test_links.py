import csv
import json
from unittest.mock import create_autospec

import pytest

import muchmore
from accounts.models import AuditEntry
from jobs.core.errors import UserError
from jobs.models import Artefact
from jobs.queue import request_refresh
from terminology import lexicon
from terminology.core.gazetteer import Gazetteer
from terminology.core.links.decided import LinkState
from terminology.core.readers import read_concepts
from terminology.core.records import Link, LinkType
from terminology.models import LinkDecision, Release
from terminology.services import link_review, links, local_terms, rollbacks
from tests.terminology.files import GERMAN, MESH, write
from tests.terminology.linking import LIST_HEADER
from wsd.annotations import current_annotator
from wsd.models import Annotation

FAILURE, EDEMA, FUROSEMIDE = "D006333", "D004487", "D005665"
WORDS = "Abkürzung\tBedeutung\nPumpschwäche\tHerzinsuffizienz\nWasserbein\tÖdem\n=Quirkose\tÖdem\n"
CLAIMS = {"Pumpschwäche": (FAILURE, 0.95), "Wasserbein": (EDEMA, 0.7), "=Quirkose": (EDEMA, 0.9)}
TEXTS = ["Die Pumpschwäche blieb.", "Das Wasserbein blieb.", "Das Ödem blieb."]


def given_links(records, thesaurus, annotator):
    claims = ((each.id, CLAIMS.get(each.terms[0].text)) for each in records)
    return [Link(id, LinkType.SAME, (c[0],), "meaning", c[1]) for id, c in claims if c]


@pytest.fixture
def files(tmp_path):
    contents = {"desc2026.xml": MESH, "german.tsv": GERMAN, "words.tsv": WORDS}
    return [write(tmp_path, name, content) for name, content in contents.items()]


@pytest.fixture
def linked(cli, files, monkeypatch):
    monkeypatch.setattr("muchmore_site.stages.propose", given_links)
    cli("import_terminology", *files)


@pytest.fixture
def word_list(tmp_path, monkeypatch):
    rows = (
        f"Wasserpille|de,en|brand|{FUROSEMIDE}|Furosemide|\nZorbex|de|brand|C000001|zorbaglutide|"
    )
    write(tmp_path / "lists", "drugs.tsv", LIST_HEADER + rows.replace("|", "\t"))
    monkeypatch.setenv("MUCHMORE_WORD_LISTS", str(tmp_path / "lists"))


def senses(text, lang="de"):
    return [mention.concept for mention in current_annotator().annotate(text, lang).mentions]


def stored():
    rows = Annotation.objects.order_by("document__external_id")
    return [[mention.concept for mention in row.analyses()[0].mentions] for row in rows]


def labels(state, **filters):
    return [link.label("de") for link in links.listed(state, **filters)]


def test_decisions_hold_at_once_and_reach_only_the_documents_with_their_words(
    linked, cli, tmp_path, work, as_large_home
):
    rows = (json.dumps({"id": f"p{n}", "lang": "de", "text": t}) for n, t in enumerate(TEXTS))
    cli("import_corpus", "papers", write(tmp_path, "papers.jsonl", "\n".join(rows)))
    assert stored() == [[FAILURE], [], [EDEMA]]
    as_large_home()
    builds = list(Artefact.objects.values_list("folder"))
    Annotation.objects.filter(document__external_id="p2").update(edition="untouched")
    [waiting], [sure] = links.listed("waiting"), lexicon.current().links.of_target(FAILURE)

    for _again in range(2):
        links.accept(None, waiting.key)
        links.reject(None, sure.key)
    assert (senses("Wasserbein"), senses("Pumpschwäche")) == ([EDEMA], [])
    assert lexicon.current().links.of_target(FAILURE) == []
    assert AuditEntry.objects.filter(action__endswith=" link").count() == 2
    work()
    assert stored() == [[], [EDEMA], [EDEMA]]
    assert Annotation.objects.filter(edition="untouched").exists()
    assert list(Artefact.objects.values_list("folder")) == builds

    links.undo(None, waiting.key)
    links.undo(None, sure.key)
    work()
    assert stored() == [[FAILURE], [], [EDEMA]]


def test_deciding_on_many_links_lays_the_local_terms_over_the_lexicon_once(linked, monkeypatch):
    keys = [link.key for state in ("waiting", "in-use") for link in links.listed(state)]
    with_changes = create_autospec(Gazetteer.with_changes, side_effect=Gazetteer.with_changes)
    monkeypatch.setattr(Gazetteer, "with_changes", with_changes)
    link_review.decide(None, "reject", keys)
    assert len(links.listed("rejected")) == 3
    assert with_changes.call_count == 1


def test_links_are_listed_by_state_and_exported_as_they_can_be_read_again(linked, tmp_path):
    assert labels("in-use") == ["Pumpschwäche", "=Quirkose"]
    links.accept(None, links.listed("waiting")[0].key)
    assert labels("in-use") == ["Wasserbein", "Pumpschwäche", "=Quirkose"]
    assert [link.label("de") for link in links.listed("in-use")[1:2]] == ["Pumpschwäche"]
    assert labels("in-use", text="edema") == ["Wasserbein", "=Quirkose"]
    assert labels("in-use", text="PUMPSCHWAECHE", vocabulary="words.tsv") == ["Pumpschwäche"]
    assert labels("in-use", type="narrower") == []
    assert [len(links.listed(state)) for state in LinkState] == [0, 3, 1, 0]

    lines = list(links.sssom_lines())
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
    assert rows[0]["mapping_justification"] == "semapv:MappingReview"
    assert "\u200b=Quirkose" in [row["subject_label"] for row in rows]
    again = read_concepts(write(tmp_path, "links.sssom.tsv", "".join(lines)))
    assert {(link.subject, link.type, link.targets) for each in again for link in each.links} == {
        (link.subject, link.type, link.targets) for link in links.listed("in-use")
    }
    with pytest.raises(UserError, match="no longer proposed"):
        links.accept(None, "unknown")


def test_a_rollback_removes_links_and_a_decision_waits_for_their_return(
    linked, cli, files, work, monkeypatch
):
    key = links.listed("waiting")[0].key
    links.accept(None, key)
    rollbacks.roll_back(None, Release.objects.get(name="words.tsv").pk, ())
    request_refresh()
    work()
    assert senses("Pumpschwäche mit Wasserbein") == []
    assert not any(map(links.listed, LinkState))

    monkeypatch.delitem(CLAIMS, "Wasserbein")
    cli("import_terminology", files[-1])
    assert senses("Pumpschwäche mit Wasserbein") == [FAILURE, EDEMA]
    assert links.state_of(links.get(key)) == LinkState.ACCEPTED
    assert str(LinkDecision.objects.get()) == f"Wasserbein → {EDEMA} (same)"


def test_entries_of_the_word_list_can_be_blocked(word_list, linked):
    assert senses("Wasserpille", "en") == [FUROSEMIDE]
    assert lexicon.current().unloaded_names("Zorbex", "de") == ("zorbaglutide",)
    entries = lexicon.current().word_list.entries
    for entry in entries:
        local_terms.block_entry(None, entry)
    assert all(map(lexicon.current().is_blocked, entries))
    assert senses("Wasserpille") == senses("Wasserpille", "en") == []
    assert lexicon.current().unloaded_names("Zorbex", "de") == ()
    local_terms.unblock_entry(None, entries[0])
    assert senses("Wasserpille") == [FUROSEMIDE]


def test_another_word_list_makes_the_lexicon_stale(linked, request):
    before = lexicon.STAGE.stamp()
    request.getfixturevalue("word_list")
    assert lexicon.STAGE.stamp() != before


def test_the_starter_keeps_to_its_own_terms(portal, request):
    before = lexicon.STAGE.stamp()
    request.getfixturevalue("word_list")
    assert (lexicon.STAGE.stamp(), lexicon.current().word_list.entries) == (before, ())


def test_an_annotator_from_files_has_list_and_links_also_once_saved(word_list, files):
    annotator = muchmore.Annotator.from_files(*files)
    for each in annotator, muchmore.Annotator.from_bytes(annotator.to_bytes()):
        mentions = each.annotate("Wasserpille bei Pumpschwäche", "de")
        assert [mention.concept for mention in mentions] == [FUROSEMIDE, FAILURE]
