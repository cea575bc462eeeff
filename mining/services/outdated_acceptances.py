"""Judging again the terms that were accepted unseen while the filter was a laxer one."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from accounts.services import audit
from jobs.models import State
from linguistics.messages import counted
from linguistics.tokens import tokenize
from mining.core.proposals.proposed_terms import FILTER_VERSIONS, ProposedTerm
from mining.models import Proposal, ProposalQuerySet, ProposalState
from mining.services import decisions, proposals, runs
from terminology import lexicon


def languages_to_mine() -> set[str]:
    """Those that have such terms, unless their last run is under way, failed or was cancelled."""
    languages = _outdated().order_by().values_list("lang", flat=True).distinct()
    last_runs = {lang: runs.of_language(lang).last() for lang in languages}
    return {lang for lang, last in last_runs.items() if last is None or last.state == State.DONE}


@transaction.atomic
def judge_again(lang: str, mined: Iterable[ProposedTerm]) -> int:
    """Returns those that do not pass in this run to the review queue, and counts them."""
    found = {proposals.identity(p.concept, p.term, lang): p for p in mined}
    rows = list(_outdated().filter(lang=lang).select_for_update().order_by("pk"))
    for row in rows:
        proposed = found.get(proposals.identity(row.concept, row.term, lang))
        row.passes = proposed.passes if proposed else _is_imported(row)
        row.filter_version = FILTER_VERSIONS[lang]
        if proposed:
            row.score, row.doubt = proposed.score, proposed.doubt or ""
    Proposal.objects.bulk_update(rows, ["passes", "filter_version", "score", "doubt"], 200)
    if failed := [row for row in rows if not row.passes]:
        decisions.settle(None, failed, ProposalState.OPEN)
        terms = counted(
            "{count:,} term ({lang})", "{count:,} terms ({lang})", len(failed), lang=lang
        )
        audit.record(None, gettext_noop("reopen mined term"), terms)
    return len(failed)


def _outdated() -> ProposalQuerySet:
    unseen = Proposal.objects.filter(state=ProposalState.ACCEPTED, automatic=True)
    earlier = (Q(lang=lang, filter_version__lt=now) for lang, now in FILTER_VERSIONS.items())
    return unseen.filter(reduce(or_, earlier))


def _is_imported(row: Proposal) -> bool:
    """No run proposes a term that the terminology has gained since, and nobody need review it."""
    norms = " ".join(tokenize(row.term, row.lang).norms)
    phrase = lexicon.imported().gazetteer.phrases[row.lang][norms]
    return phrase is not None and any(sense.concept == row.concept for sense in phrase.senses)
