from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from jobs.models import Job
from linguistics.tokens import tokenize
from mining import pipeline
from mining.core.scoring import held_out
from mining.models import Proposal
from mining.services import alignment, decisions, proposals
from terminology import lexicon
from terminology.models import LocalTerm
from tests.mining.proposed import ids, proposed
from wsd.annotations import current_annotator
from wsd.core.candidates import find_mentions

HEADER = "concept\tlang\tterm\tscore\tfrequency\tsource\n"
LEFT_OUT = {"Biopsie", "Echokardiographie", "Juckreiz", "Müdigkeit", "Pleuraerguss", "Rezidiv"}
RUN = SimpleNamespace(progress=lambda *_: None)


def test_accepted_terms_reach_annotation_and_teach_nothing(portal, cli):
    before = pipeline.mine(RUN, "de")
    output = cli("mine", "--lang", "de", "--accept")
    rows = {row[2]: row for row in (line.split("\t") for line in output.splitlines()[1:])}
    assert output.startswith(HEADER) and set(rows) >= LEFT_OUT
    assert set(LocalTerm.objects.filter(origin="mined").values_list("text", flat=True)) == set(rows)
    [mention] = current_annotator().annotate("nach zwei Biopsien", "de").mentions
    assert mention.concept == rows["Biopsie"][0]
    assert pipeline.mine(RUN, "de") == before
    example = next(p for p in before.proposals if p.term == "Pleuraerguss").examples[0]
    assert example.english[slice(*example.english_span)].lower().startswith("pleural effusion")
    assert example.foreign[slice(*example.foreign_span)].startswith("Pleuraerg")


def test_a_rejected_term_is_not_proposed_again(portal, monkeypatch):
    [concept] = current_annotator().annotate("biopsy", "en").mentions[0].candidates
    monkeypatch.setattr(proposals, "verdicts", lambda lang: [(concept, "Biopsien", False)])
    terms = {proposal.term for proposal in pipeline.mine(RUN, "de").proposals}
    assert LEFT_OUT - terms == {"Biopsie"}


def test_hidden_terms_are_unknown_to_the_pipeline_and_are_found_again(portal, monkeypatch):
    aligned, gazetteers = [], []
    measure = held_out.measure
    monkeypatch.setattr(held_out, "measure", lambda *a: gazetteers.append(a[2]) or measure(*a))

    def aligner(run, bitext):
        aligned.extend(bitext.pairs)
        return alignment.align(run, bitext)

    evaluation = pipeline.evaluate(RUN, "de", aligner=aligner)
    assert all(pair.document for pair in aligned)

    def found(gazetteer):
        mentions = (m for p in aligned for m in find_mentions(tokenize(p.foreign, "de"), gazetteer))
        return {concept for mention in mentions for concept in mention.candidates}

    assert found(gazetteers[0]).isdisjoint(evaluation.hidden)
    assert found(lexicon.current().gazetteer) & set(evaluation.hidden)
    none, _, _, ours, papers = evaluation.results
    assert ours.precision > none.precision and ours.f1 > 0.7
    # The last two filters score the same candidates, which the paper's set-up does not.
    scored = [sorted((p.concept, p.term) for p in r.proposals) for r in (none, ours, papers)]
    assert scored[0] != scored[1] == scored[2]
    assert ours.synonyms.keys() == evaluation.hidden.keys()
    for concept, count in ours.synonyms.items():
        assert sum(p.traceable for p in ours.proposals if p.concept == concept) <= count


def test_the_evaluation_prints_every_filter_with_both_recalls(portal, cli):
    header, *rows = (
        row.split("\t") for row in cli("mine", "--lang", "de", "--evaluate").splitlines()
    )
    assert header[:6] == ["filter", "threshold", "proposals", "precision", "recall", "f1"]
    assert header[6:] == ["synonym_recall", "synonym_f1"]
    assert [row[0] for row in rows] == ["none", "paper", "paper-length", "ours", "paper-our-setup"]
    assert all(len(row) == 8 and 0 < float(row[6]) <= 1 for row in rows[::3])


def test_too_little_text_gives_only_the_header_and_says_so(home, cli, capsys):
    assert cli("mine", "--lang", "fr", "--accept") == HEADER
    assert "too little parallel text" in capsys.readouterr().err
    assert cli("mine", "--lang", "fr", "--evaluate").count("\n") == 1
    with pytest.raises(CommandError, match="from English into de"):
        cli("mine", "--lang", "en")
    with pytest.raises(CommandError, match="between 0 and 1"):
        cli("mine", "--lang", "de", "--precision", "85")


def test_terms_accepted_unseen_under_a_laxer_filter_are_judged_again(portal, cli, sign_in, work):
    [biopsy] = current_annotator().annotate("biopsy", "en").mentions[0].candidates
    mined = [proposed("Biopsie", biopsy), *map(proposed, ("Eiertanz", "Bleichsucht", "Anämie"))]
    proposals.store("de", mined)
    decisions.decide(sign_in("curator").user, "accept", ids("Bleichsucht"))
    proposals.accept_passing("de")
    Proposal.objects.update(filter_version=1)
    work()
    kept = {"Biopsie", "Bleichsucht", "Anämie"}
    assert set(LocalTerm.objects.values_list("text", flat=True)) == kept
    assert Proposal.objects.filter(term="Eiertanz", state="open", passes=False).exists()
    assert "1 term that was accepted unseen" in Job.objects.get(kind="mine").result["summary"]
