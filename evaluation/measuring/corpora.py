"""What is measured on the corpora themselves: ambiguity, and the mining of hidden terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from django.utils.translation import gettext_noop

from corpus.models import Corpus, Document
from evaluation.core.measures import ambiguity, mining
from evaluation.core.measures.tallies import FILTERED, Case
from evaluation.measuring.draft import MeasuredData, RunDraft
from evaluation.models import GoldSet
from linguistics.languages import LANGUAGES
from mining.models import Proposal
from mining.services import proposals
from mining.services.parallel_text import translated_documents
from wsd.models import Annotation

if TYPE_CHECKING:
    from mining.core.scoring.held_out import ScoredTerm

CHUNK = 250
# Without a filter there are tens of thousands.
MAX_WRONG_TERMS = 500


def measure_ambiguity(draft: RunDraft) -> None:
    """In the analysed languages: PubMed has stray titles in twenty more."""
    for corpus in Corpus.objects.filter(searchable=True):
        origin = str(GoldSet.Origin.MADE_UP.label) if corpus.sample else ""
        with draft.attempt(MeasuredData(corpus.name, corpora=[corpus.pk])):
            ids = dict(corpus.documents.values_list("pk", "external_id"))
            numbers = sorted(ids)
            by_language: dict[str, ambiguity.AmbiguityCounts] = defaultdict(
                ambiguity.AmbiguityCounts
            )
            for start in range(0, len(numbers), CHUNK):
                draft.job.progress(start, len(numbers), gettext_noop("Counting ambiguous mentions"))
                for row in Annotation.objects.filter(pk__in=numbers[start : start + CHUNK]):
                    for analysis in row.analyses():
                        by_language[analysis.lang].count(analysis, ids[row.pk], row.pk, row.digest)
            for lang in sorted(by_language.keys() & LANGUAGES):
                data = MeasuredData(corpus.name, lang, [corpus.pk], origin=origin)
                for stage in ambiguity.STAGES:
                    draft.add(data, stage, by_language[lang].tally(stage))


def measure_mining(draft: RunDraft) -> None:
    # Loading scikit-learn takes a second, which no other job should wait for.
    from mining import pipeline
    from mining.core.scoring.held_out import HIDDEN_SHARE
    from mining.core.scoring.selection import DEFAULT_PRECISION

    draft.settings |= {"hidden_share": HIDDEN_SHARE, "precision": DEFAULT_PRECISION}
    for lang in pipeline.TARGET_LANGUAGES:
        corpora = list(Corpus.objects.filter(pk__in=translated_documents(lang).values("corpus")))
        if not corpora:
            continue
        data = MeasuredData(
            ", ".join(corpus.name for corpus in corpora),
            lang,
            [corpus.pk for corpus in corpora],
            origin=str(GoldSet.Origin["MADE_UP" if corpora[0].sample else "AUTOMATIC"].label),
        )
        with draft.attempt(data):
            evaluation = pipeline.evaluate(draft.job, lang, draft.seed)
            for outcome in evaluation.results:
                tally = mining.score(outcome, evaluation.hidden)
                dropped = outcome.proposals[len(outcome.kept) :]
                tally.cases[:0] = [
                    *islice(_wrong_terms(outcome.kept, "wrong", lang), MAX_WRONG_TERMS),
                    *islice(_wrong_terms(dropped, FILTERED, lang), MAX_WRONG_TERMS),
                ]
                draft.add(data, outcome.filter, tally)
        verdicts = proposals.acceptance(lang)
        if verdicts.accepted or verdicts.rejected:
            tally = mining.verdicts(verdicts.accepted, len(verdicts.rejected))
            tally.cases.extend(islice(_rejected_terms(verdicts.rejected), MAX_WRONG_TERMS))
            origin = data.origin if corpora[0].sample else str(GoldSet.Origin.PEOPLE.label)
            # A term may have been mined from a corpus that no longer teaches.
            quoted = Document.objects.filter(pk__in=[case.document for case in tally.cases])
            numbers = list(dict.fromkeys([*data.corpora, *quoted.values_list("corpus", flat=True)]))
            draft.add(replace(data, origin=origin, corpora=numbers), "curators", tally)


def _wrong_terms(proposals: Iterable["ScoredTerm"], kind: str, lang: str) -> Iterator[Case]:
    for proposal in proposals:
        example = proposal.example
        if not proposal.correct and (row := Document.objects.filter(pk=example.document).first()):
            case = Case(kind, proposal.concept, score=proposal.score, lang=lang)
            yield from _placed(case, row, example.foreign, example.foreign_span)


def _rejected_terms(proposals: Iterable[Proposal]) -> Iterator[Case]:
    for proposal in proposals:
        if pair := proposal.examples.order_by("pk").first():
            case = Case("wrong", proposal.mined_concept, score=proposal.score, lang=proposal.lang)
            yield from _placed(case, pair.document, pair.foreign, pair.foreign_span)


def _placed(case: Case, row: Document, sentence: str, span: Sequence[int]) -> Iterator[Case]:
    """The case at the place in the document where its term was seen, if it is still there."""
    text = next((version.text for version in row.versions if version.lang == case.lang), "")
    words, found = sentence[span[0] : span[1]], text.find(sentence)
    start = found + span[0] if found >= 0 else text.find(words)
    if start >= 0:
        end = start + len(words)
        yield replace(
            case, start=start, end=end, chosen=case.item, document=row.pk, digest=row.digest
        )
