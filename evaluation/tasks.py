from typing import Any

from django.urls import reverse

import evaluation.gold.tasks  # noqa: F401
from accounts.roles import Role
from evaluation import measuring
from evaluation.core.measures import Kind
from evaluation.models import EvaluationRun
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import message


@job("evaluate", lane="evaluation", refreshes=False, role=Role.RESEARCHER)
def evaluate(run: Run, kinds: list[str], seed: int = 0) -> dict[str, Any]:
    stored = EvaluationRun.objects.filter(job_number=run.job.pk)
    runs = [
        stored.filter(kind=kind).first() or measuring.evaluate(run, Kind(kind), seed)
        for kind in kinds
    ]
    return {
        "summary": message("The evaluation is stored."),
        "runs": [one.pk for one in runs],
        "url": runs[0].get_absolute_url() if len(runs) == 1 else reverse("evaluation"),
    }
