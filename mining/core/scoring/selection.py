"""Choosing the candidates that become proposals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jobs.core.errors import UserError
from linguistics.messages import message
from linguistics.tokens import tokenize
from mining.core.candidates.survey import Survey
from mining.core.proposals import german_forms
from mining.core.proposals.proposed_terms import ProposedTerm
from mining.core.proposals.proposer import Proposer
from mining.core.scoring import features
from mining.core.scoring.filters import Lessons, calibrated, likely_synonyms, threshold_for
from mining.core.scoring.known_terms import KnownTerms
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus import Thesaurus

DEFAULT_PRECISION = 0.85
# Below the threshold but above this, a term is shown to curators.
_WORTH_A_LOOK = 0.15


class TooLittleText(UserError):
    def __init__(self, pairs: int, lang: str) -> None:
        super().__init__(
            message(
                "There is too little parallel text to mine: {pairs:,} sentence pairs in en and "
                "{lang} show too few known terms to learn from. Import more translated texts.",
                pairs=pairs,
                lang=lang,
            )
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
    judged = features.well_formed(survey)
    gathered = features.gather(survey, thesaurus)
    certain = traceable[candidates.concepts] & ~likely_synonyms(candidates, gathered, listed)
    lessons = Lessons(
        (certain | approved | refused) & judged, listed | approved, candidates.concepts
    )
    if not lessons.suffice:
        raise TooLittleText(len(survey.bitext.pairs), lang)
    scores = calibrated(gathered, lessons, judged)
    new = judged & ~lessons.right & ~refused
    threshold = threshold_for(precision, scores[new])
    wanted = np.flatnonzero(new & (scores >= min(threshold, _WORTH_A_LOOK)))
    proposer = Proposer(survey)
    proposals = []
    taken: set[int] = set()
    # A phrase that would pass for several concepts goes to the one that it translates most often.
    order = np.lexsort((-scores[wanted], -candidates.counts[wanted], scores[wanted] < threshold))
    for n in wanted[order].tolist():
        proposal = proposer.propose(n, float(scores[n]))
        senses = _senses(proposal.term, lang, gazetteer)
        if proposal.concept in senses:
            continue
        # Only a person may make a term ambiguous.
        free = not senses and candidates.phrases[n] not in taken
        is_noun = lang != "de" or german_forms.can_be_term(proposal.term)
        proposals.append(
            replace(proposal, passes=bool(free and is_noun and scores[n] >= threshold))
        )
        taken.add(candidates.phrases[n])
    return sorted(proposals, key=lambda proposal: -proposal.score), threshold


def _senses(term: str, lang: str, gazetteer: Gazetteer) -> set[str]:
    phrase = gazetteer.phrases[lang][" ".join(tokenize(term, lang).norms)]
    return {sense.concept for sense in phrase.senses} if phrase else set()
