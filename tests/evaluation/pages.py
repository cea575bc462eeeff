"""The researcher's steps that several tests take, through the pages."""

from evaluation.models import EvaluationRun
from tests.browsing import visit
from tests.jobs.working import work_off


def upload(client, link, **fields):
    page = visit(client, "/evaluation/").follow("Gold sets").follow(link)
    return page.submit("Check and upload", **fields)


def evaluated(client, tab):
    """The dashboard after a new run."""
    page = visit(client, "/evaluation/").follow(tab)
    page.submit("Run this evaluation")
    work_off()
    return page.reload()


def results_on(dataset):
    return EvaluationRun.objects.first().results.filter(dataset=dataset)


def written(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
