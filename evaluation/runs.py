"""Starting an evaluation, and what each visitor may see of its runs."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import audit
from accounts.roles import Role, Visitor, has_role
from corpus.models import Corpus
from evaluation.core.measures import Kind
from evaluation.models import EvaluationRun, Result
from jobs import queue
from jobs.models import UNFINISHED, Job

TITLE = gettext_noop("Evaluate")
MAX_SEED = 2**32 - 1


def unfinished_jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind="evaluate", state__in=UNFINISHED)


@transaction.atomic
def start(user: Visitor, kinds: Sequence[str] = (), seed: int = 0) -> Job:
    """Without `kinds`, all. A second click joins the job that the first one started."""
    arguments = {"kinds": [kind.value for kind in Kind if kind in (kinds or Kind)], "seed": seed}
    for job in unfinished_jobs().filter(user=user.pk):
        if job.arguments == arguments:
            return job
    audit.record(user, "started an evaluation", ", ".join(kinds))
    return queue.enqueue("evaluate", TITLE, user, **arguments)


class RunView:
    """A run without all that tells of corpora that the visitor may not see.

    Without a visitor, as on the command line, nothing is left out.
    """

    def __init__(self, run: EvaluationRun, user: Visitor | None) -> None:
        self.run, self.kind = run, Kind(run.kind)
        self._sees_all = user is None or has_role(user, Role.ADMIN)
        present = set(Corpus.objects.values_list("pk", flat=True))
        allowed = Corpus.objects.visible_to(user) if user else Corpus.objects.all()
        keys = set(allowed.values_list("pk", flat=True))
        self.corpora = {
            corpus["id"]: corpus
            for corpus in run.corpora
            # A corpus that is gone keeps the access that it had during the run.
            if self._sees_all
            or (corpus["id"] in keys if corpus["id"] in present else corpus["public"])
        }

    def shows(self, result: Result) -> bool:
        return self._sees_all or self.corpora.keys() >= {*result.corpora}

    @cached_property
    def _visible(self) -> list[Result]:
        rows = self.run.results.defer("items", "counts", "cases", "trec_run")
        visible = list(filter(self.shows, rows))
        # Tables go by names, and two gold sets can have the same.
        names = Counter(name for name, _id in {(r.dataset, r.gold.get("id")) for r in visible})
        for result in visible:
            if names[result.dataset] > 1:
                result.dataset += f" #{result.gold['id']}"
        return visible

    @property
    def results(self) -> list[Result]:
        return [result for result in self._visible if not result.problem]

    @property
    def problems(self) -> list[Result]:
        return [result for result in self._visible if result.problem]

    def overlap_warnings(self, result: Result) -> list[str]:
        message = _(
            "Gold texts of “%(gold)s” that are also in the corpus “%(corpus)s”, "
            "from whose text the system learns: %(count)s."
        )
        return [
            message % {"gold": result.dataset, "corpus": self.corpora[key]["name"], "count": count}
            for key, count in result.overlap
            if key in self.corpora
        ]


def find_result(user: Visitor, pk: int) -> tuple[RunView, Result]:
    result = get_object_or_404(Result, pk=pk, problem="")
    view = RunView(result.run, user)
    if not view.shows(result):
        raise Http404("No Result matches the given query.")
    return view, result
