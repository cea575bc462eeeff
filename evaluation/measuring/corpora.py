"""What is measured on the corpora themselves: ambiguity, and the mining of hidden terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from django.db.models import F
from django.utils.translation import gettext_noop

from corpus.models import Corpus, Document
from evaluation.core.measures import mining
from evaluation.core.measures.ambiguity import AFTER_PAPER, STAGES, AmbiguityCounts
from evaluation.core.measures.tallies import FILTERED, Case
from evaluation.measuring.draft import MeasuredData, RunDraft
from evaluation.models import GoldSet
from linguistics.languages import LANGUAGES
from linguistics.tokens import tokenize
from mining.models import Proposal
from mining.services import proposals
from mining.services.parallel_text import TARGET_LANGUAGES, translated_documents
from wsd import sense_model
from wsd.core.analysis import Analysis
from wsd.core.methods.context import Context, Disambiguator
from wsd.core.methods.registry import Method
from wsd.core.methods.related import Window
from wsd.models import Annotation

if TYPE_CHECKING:
    from mining.core.scoring.held_out import ScoredTerm

CHUNK = 250
# Without a filter there are tens of thousands.
MAX_WRONG_TERMS = 500


def measure_ambiguity(draft: RunDraft) -> None:
    """Counts each corpus's mentions by number of senses: before disambiguation, and after it.

    "After" is counted twice on the same mentions: with the stored senses, and with those of the
    MUCHMORE paper's section 4, by which its table 1 was made.
    """
    section_4 = sense_model.resources().disambiguator(Method.VOTE, Window.DOCUMENT)
    for corpus in Corpus.objects.filter(searchable=True):
        origin = str(GoldSet.Origin.MADE_UP.label) if corpus.sample else ""
        with draft.attempt(MeasuredData(corpus.name, corpora=[corpus.pk])):
            counts: dict[str, dict[str, AmbiguityCounts]] = defaultdict(
                lambda: {stage: AmbiguityCounts(stage) for stage in STAGES}
            )
            for document, text, stored in _analysed_texts(draft, corpus):
                for stage, of_stage in counts[stored.lang].items():
                    analysis = _decided(stored, text, section_4) if stage == AFTER_PAPER else stored
                    of_stage.count(analysis, document.external_id, document.pk, document.digest)
            for lang in sorted(counts):
                data = MeasuredData(corpus.name, lang, [corpus.pk], origin=origin)
                for stage, of_stage in counts[lang].items():
                    draft.add(data, stage, of_stage.tally())


def _analysed_texts(draft: RunDraft, corpus: Corpus) -> Iterator[tuple[Document, str, Analysis]]:
    """Only those in the analysed languages: PubMed has stray titles in twenty more."""
    numbers = sorted(corpus.documents.values_list("pk", flat=True))
    current = Annotation.objects.filter(digest=F("document__digest")).select_related("document")
    for start in range(0, len(numbers), CHUNK):
        draft.job.progress(start, len(numbers), gettext_noop("Counting ambiguous mentions"))
        for row in current.filter(pk__in=numbers[start : start + CHUNK]).order_by("pk"):
            for version, analysis in zip(row.document.versions, row.analyses(), strict=True):
                if analysis.lang in LANGUAGES:
                    yield row.document, version.text, analysis


def _decided(analysis: Analysis, text: str, disambiguator: Disambiguator) -> Analysis:
    """The analysis with this disambiguator's senses in place of the stored ones."""
    mentions = list(analysis.mentions)
    ambiguous = [n for n, m in enumerate(mentions) if len(m.candidates) > 1 and not m.nested]
    if ambiguous:
        context = Context(tokenize(text, analysis.lang, analysis.norms), analysis.mentions)
        for n in ambiguous:
            decision = disambiguator.choose(context, mentions[n])
            concept = decision.concept if decision else None
            mentions[n] = mentions[n]._replace(concept=concept, decision=decision)
    return replace(analysis, mentions=mentions)


def measure_mining(draft: RunDraft) -> None:
    """Scores each filter on hidden terms in every language, and the curators' acceptance."""
    # Loading scikit-learn takes a second, which no other job should wait for.
    from mining import pipeline
    from mining.core.scoring.held_out import HIDDEN_SHARE
    from mining.core.scoring.selection import DEFAULT_PRECISION

    draft.settings |= {"hidden_share": HIDDEN_SHARE, "precision": DEFAULT_PRECISION}
    for lang in TARGET_LANGUAGES:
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
