"""Mining a language from the corpora, and measuring how well that works."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext_noop

from jobs.core.errors import UserError
from jobs.running import Run
from linguistics.messages import message
from linguistics.tokens import tokenize
from mining import translations
from mining.core.alignment.bitext import Bitext, Links, encode
from mining.core.candidates.english_mentions import find_english_mentions
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.proposals.proposed_terms import ProposedTerm
from mining.core.scoring import held_out
from mining.core.scoring.held_out import HeldOutEvaluation
from mining.core.scoring.selection import DEFAULT_PRECISION, TooLittleText, select
from mining.services import alignment, parallel_text, proposals
from mining.services.parallel_text import TARGET_LANGUAGES
from terminology import lexicon
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptRecord, ConceptTerm, TermRecord
from terminology.models import LocalTerm
from wsd.annotations import current_annotator

Aligner = Callable[[Run, Bitext], Links]


@dataclass(frozen=True)
class MiningResult:
    """The terms that a run proposes, with the size of what it read and its threshold."""

    pairs: int
    candidates: int
    threshold: float
    proposals: list[ProposedTerm]


def check(lang: str, precision: float | None = None) -> None:
    """Raises UserError for a language that cannot be mined, or a precision that is no share."""
    if lang not in TARGET_LANGUAGES:
        known = ", ".join(TARGET_LANGUAGES)
        raise UserError(message("Terms are mined from English into {languages}.", languages=known))
    if precision is not None and not 0 < precision < 1:
        raise UserError(message("The precision must lie between 0 and 1, such as 0.9."))


def mine(
    run: Run, lang: str, precision: float | None = None, aligner: Aligner = alignment.align
) -> MiningResult:
    """Finds new terms for a language in the corpora that teach, and stores nothing.

    `aligner` may be any program's word alignment. Raises TooLittleText, a UserError, if no filter
    can be trained.
    """
    check(lang, precision)
    current = lexicon.current()
    verdicts = [(ConceptTerm(c, lang, text), right) for c, text, right in proposals.verdicts(lang)]
    # What was mined before must not confirm itself; people's verdicts come in on their own.
    gazetteer = current.gazetteer.with_changes((), _local_terms(lang, LocalTerm.Origin.MINED))
    table = _phrase_table(run, lang, gazetteer, aligner)
    run.progress(0, 0, gettext_noop("Scoring candidates"))
    terms, threshold = select(
        table,
        current.thesaurus,
        gazetteer,
        _known_terms(lang),
        verdicts,
        precision or DEFAULT_PRECISION,
        translations.current().confirms,
    )
    blocked = {
        (t.concept, *tokenize(t.text, lang).norms) for t in current.blocked if t.lang == lang
    }
    allowed = [
        p
        for p in terms
        if blocked.isdisjoint((id, *tokenize(p.term, lang).norms) for id in (p.concept, ""))
    ]
    return MiningResult(len(table.bitext.pairs), len(table.candidates), threshold, allowed)


def evaluate(
    run: Run,
    lang: str,
    seed: int = 0,
    precision: float | None = None,
    aligner: Aligner = alignment.align,
) -> HeldOutEvaluation:
    """Hides the terms of some concepts and looks for them. Raises TooLittleText as `mine` does."""
    check(lang, precision)
    terms = _known_terms(lang)
    # Without English terms this gazetteer cannot reach a hidden concept through a cognate.
    visible = (
        ConceptRecord(term.concept, (TermRecord(lang, term.text),))
        for term in terms
        if not held_out.is_hidden(term.concept, seed)
    )
    with TemporaryDirectory() as folder:
        run.progress(0, 0, gettext_noop("Hiding terms"))
        Gazetteer.build(visible, Path(folder))
        gazetteer = Gazetteer.open(Path(folder))
        table = _phrase_table(run, lang, gazetteer, aligner)
        run.progress(0, 0, gettext_noop("Scoring candidates"))
        return held_out.measure(
            table,
            lexicon.current().thesaurus,
            gazetteer,
            terms,
            seed,
            precision or DEFAULT_PRECISION,
        )


def _phrase_table(run: Run, lang: str, gazetteer: Gazetteer, aligner: Aligner) -> PhraseTable:
    """Reads, annotates and aligns the parallel text. `gazetteer` reads its foreign side."""
    bitext = encode(
        parallel_text.read_pairs(run, parallel_text.translated_documents(lang), lang),
        lang,
        gazetteer,
    )
    annotator = current_annotator()
    run.progress(0, 0, gettext_noop("Finding English terms"))
    mentions = find_english_mentions(bitext, annotator, run.progress)
    if not mentions.ids:
        raise TooLittleText(len(bitext.pairs), lang)
    links = aligner(run, bitext)
    run.progress(0, 0, gettext_noop("Recognising names"))
    table = PhraseTable.of(
        bitext, links, mentions, replace(annotator, gazetteer=gazetteer), run.progress
    )
    if not table.candidates:
        raise TooLittleText(len(bitext.pairs), lang)
    return table


def _known_terms(lang: str) -> list[ConceptTerm]:
    imported = (
        ConceptTerm(record.id, lang, term.text)
        for record in lexicon.current().thesaurus.records()
        for term in record.terms
        if term.lang == lang
    )
    return [*imported, *_local_terms(lang, LocalTerm.Origin.LOCAL)]


def _local_terms(lang: str, origin: str) -> list[ConceptTerm]:
    rows = LocalTerm.objects.filter(lang=lang, origin=origin).order_by("pk")
    return [ConceptTerm(*row) for row in rows.values_list("concept", "lang", "text")]
