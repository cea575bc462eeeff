"""Choosing the candidates that become proposals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jobs.core.errors import UserError
from linguistics.tokens import tokenize
from mining.core import evidence
from mining.core.filters import Lessons, calibrated
from mining.core.known_terms import KnownTerms
from mining.core.proposals import ProposedTerm
from mining.core.survey import Survey
from mining.core.wording import Proposer
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus import Thesaurus

# Measured against known terms, where a right but unlisted synonym counts as wrong.
DEFAULT_PRECISION = 0.8
# Curators also see what reaches this share of the threshold.
_WORTH_A_LOOK = 0.5


class TooLittleText(UserError):
    def __init__(self, pairs: int, lang: str) -> None:
        super().__init__(
            f"There is too little parallel text to mine: {pairs:,} sentence pairs in en and {lang}, "
            "with too few known terms to learn from. Import translated texts and a term table."
        )


def select(
    survey: Survey,
    thesaurus: Thesaurus,
    gazetteer: Gazetteer,
    terms: Sequence[ConceptTerm],
    verdicts: Sequence[tuple[ConceptTerm, bool]],
    precision: float,
) -> tuple[list[ProposedTerm], float]:
    """The new terms, best first, and the threshold that they were held to."""
    candidates, sources, lang = survey.candidates, survey.sources, survey.bitext.foreign.lang
    known, accepted, rejected = (
        KnownTerms.of(each, sources, lang, gazetteer)
        for each in (terms, *([t for t, v in verdicts if v == wanted] for wanted in (True, False)))
    )
    listed, refused = known.cover(candidates), rejected.cover(candidates)
    approved = accepted.cover(candidates)
    traceable = known.traceable(sources, survey.extractor.foreign.layout)
    judged = evidence.well_formed(survey)
    taught = (traceable[candidates.concepts] | approved | refused) & judged
    lessons = Lessons(taught, listed | approved, candidates.concepts)
    if not lessons.suffice:
        raise TooLittleText(len(survey.bitext.pairs), lang)
    scores = calibrated(evidence.gather(survey, thesaurus)[1], lessons, judged, precision)
    wanted = (
        judged & ~lessons.right & ~refused & (scores.values >= _WORTH_A_LOOK * scores.threshold)
    )
    proposer = Proposer(survey)
    proposals = []
    passed: set[int] = set()
    for n in sorted(np.flatnonzero(wanted).tolist(), key=lambda n: -scores.values[n]):
        score, phrase = float(scores.values[n]), int(candidates.phrases[n])
        proposal = proposer.propose(n, score, score >= scores.threshold and phrase not in passed)
        senses = _senses(proposal.term, lang, gazetteer)
        if proposal.concept in senses:
            continue
        # Only a person may make a term ambiguous.
        proposals.append(replace(proposal, passes=False) if senses else proposal)
        passed.add(phrase)
    return proposals, scores.threshold


def _senses(term: str, lang: str, gazetteer: Gazetteer) -> set[str]:
    phrase = gazetteer.phrases[lang][" ".join(tokenize(term, lang).keys)]
    return {sense.concept for sense in phrase.senses} if phrase else set()
