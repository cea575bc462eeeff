"""Mining's jobs: a run, its evaluation, and one shard of a word alignment."""

from typing import Any

from django.urls import reverse

from accounts.roles import Role, Visitor, has_role
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import counted, joined, message
from mining import translations
from mining.core.proposals.proposed_terms import ProposedTerm
from mining.models import Proposal
from mining.services import alignment, outdated_acceptances, parallel_text, proposals

LANE = "mining"
# What an evaluation reports for each filter. Plain recall and F1 are by concept.
MEASURES = ("precision", "recall", "f1", "synonym_recall", "synonym_f1")


@job("mine", lane=LANE, role=Role.CURATOR)
def mine(
    run: Run, lang: str, accept: bool = False, precision: float | None = None
) -> dict[str, Any]:
    """Mines a language and replaces its open proposals; with `accept`, adds those that pass."""
    # Loading scikit-learn takes a second, which no other job should wait for.
    from mining import pipeline
    from mining.core.scoring.selection import TooLittleText

    # A run may read private corpora, so its counts are only for those who may see them all.
    user = run.job.user
    curator = user if user and not has_role(user, Role.ADMIN) else None
    notes = _left_out(lang, curator)
    link = {"url": reverse("review", query={"lang": lang})}
    try:
        mined = pipeline.mine(run, lang, precision)
    except TooLittleText as shortage:
        notes += _judge_again(lang, [], curator)
        uncounted = message("There is too little parallel text to mine. An admin can import more.")
        return {"summary": joined(" ", [uncounted if curator else str(shortage), *notes]), **link}
    translations.learn(run, lang)
    proposals.store(lang, mined.proposals)
    notes += _judge_again(lang, mined.proposals, curator)
    if curator:
        passing = Proposal.objects.visible_to(curator).filter(lang=lang).passing().count()
        passed = counted(
            "{count:,} new term passes the filter.", "{count:,} new terms pass the filter.", passing
        )
        return {"summary": joined(" ", [passed, *notes]), "mined": True, **link}
    summary = [
        message(
            "{pairs:,} sentence pairs gave {candidates:,} candidates.",
            pairs=mined.pairs,
            candidates=mined.candidates,
        ),
        counted(
            "{count:,} new term passes the filter, with a score of {threshold:.2f} or more.",
            "{count:,} new terms pass the filter, with a score of {threshold:.2f} or more.",
            sum(1 for _ in proposals.passing(lang)),
            threshold=float(mined.threshold),
        ),
    ]
    if accept:
        summary.append(
            counted(
                "{count:,} was added to the terminology.",
                "{count:,} were added to the terminology.",
                proposals.accept_passing(lang),
            )
        )
    return {"summary": joined(" ", [*summary, *notes]), "mined": True, **link}


@job("evaluate_mining", lane=LANE, refreshes=False)
def evaluate_mining(run: Run, lang: str, precision: float | None = None) -> dict[str, Any]:
    """Measures the filters on hidden terms, and returns a row for each."""
    from mining import pipeline
    from mining.core.scoring.selection import TooLittleText

    notes = _left_out(lang, run.job.user)
    try:
        evaluation = pipeline.evaluate(run, lang, precision=precision)
    except TooLittleText as shortage:
        return {"summary": joined(" ", [str(shortage), *notes]), "filters": []}
    traced = message(
        "{concepts:,} hidden concepts can be traced in {pairs:,} sentence pairs.",
        concepts=len(evaluation.hidden),
        pairs=evaluation.pairs,
    )
    return {
        "summary": joined(" ", [traced, *notes]),
        "filters": [
            [r.filter, r.threshold, len(r.kept), *(getattr(r, name) for name in MEASURES)]
            for r in evaluation.results
        ],
    }


@job("count_links", refreshes=False)
def count_links(run: Run, name: str, shard: int, round: int) -> dict[str, Any]:
    """Counts one shard for one round of another job's word alignment."""
    alignment.count_links(name, shard, round)
    return {}


def _judge_again(lang: str, mined: list[ProposedTerm], curator: Visitor | None) -> list[str]:
    reopened = outdated_acceptances.judge_again(lang, mined)
    note = counted(
        "{count:,} term that was accepted unseen no longer passes, and awaits review.",
        "{count:,} terms that were accepted unseen no longer pass, and await review.",
        reopened,
    )
    return [note] if reopened and not curator else []


def _left_out(lang: str, user: Visitor | None) -> list[str]:
    return [
        message(
            "{name} was left out because it is private. An admin can publish it, or let models "
            "learn from it, on the page Corpora.",
            name=name,
        )
        for name in parallel_text.left_out(lang, user)
    ]
