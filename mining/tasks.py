from typing import Any

from django.urls import reverse

from accounts.roles import Role, has_role
from jobs.registry import job
from jobs.running import Run
from mining import aligning, review, translations
from mining.models import Proposal

LANE = "mining"


@job("mine", lane=LANE, role=Role.CURATOR)
def mine(
    run: Run, lang: str, accept: bool = False, precision: float | None = None
) -> dict[str, Any]:
    # Loading scikit-learn takes a second, which no other job should wait for.
    from mining import pipeline
    from mining.core.selection import TooLittleText

    # A run reads every corpus, so its counts are only for those who may see them all.
    user = run.job.user
    curator = user if user and not has_role(user, Role.ADMIN) else None
    link = {"url": reverse("review", query={"lang": lang})}
    try:
        harvest = pipeline.mine(run, lang, precision)
    except TooLittleText as shortage:
        uncounted = "There is too little parallel text to mine. An admin can import more."
        return {"summary": uncounted if curator else str(shortage), **link}
    translations.learn(run, lang)
    review.store(lang, harvest.proposals)
    if curator:
        passing = Proposal.objects.visible_to(curator).filter(lang=lang).passing().count()
        return {"summary": f"{passing:,} new terms pass the filter.", "mined": True, **link}
    summary = (
        f"{harvest.pairs:,} sentence pairs gave {harvest.candidates:,} candidates. "
        f"{sum(1 for _ in review.passing(lang)):,} new terms pass the filter, "
        f"with a score of {harvest.threshold:.2f} or more."
    )
    if accept:
        summary += f" {review.accept_passing(lang):,} were added to the terminology."
    return {"summary": summary, "mined": True, **link}


@job("evaluate_mining", lane=LANE, refreshes=False, role=Role.RESEARCHER)
def evaluate_mining(run: Run, lang: str, precision: float | None = None) -> dict[str, Any]:
    from mining import pipeline
    from mining.core.selection import TooLittleText

    try:
        evaluation = pipeline.evaluate(run, lang, precision=precision)
    except TooLittleText as shortage:
        return {"summary": str(shortage), "filters": []}
    return {
        "summary": f"{len(evaluation.hidden):,} hidden concepts can be traced "
        f"in {evaluation.pairs:,} sentence pairs.",
        "filters": [
            [o.filter, o.threshold, len(o.kept), o.precision, o.recall, o.f1]
            for o in evaluation.outcomes
        ],
    }


@job("count_links", refreshes=False)
def count_links(run: Run, name: str, shard: int, round: int) -> dict[str, Any]:
    aligning.count_links(name, shard, round)
    return {}
