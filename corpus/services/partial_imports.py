"""What an admin can do about an import that stopped halfway."""

from django.db import transaction

from accounts.roles import Visitor
from accounts.services import audit
from corpus.models import PartialImport
from jobs import queue, services
from jobs.core.errors import UserError
from jobs.files import uploads
from jobs.models import UNFINISHED, Job, State
from linguistics.messages import message


def stopped_job(incomplete: PartialImport) -> Job | None:
    """The job that can go on with the import, as long as its uploaded files are kept."""
    job = Job.objects.filter(
        pk=incomplete.job_number, state__in=(State.FAILED, State.CANCELLED)
    ).first()
    if job is None or job.kind != "import_corpus" or job.arguments.get("paths"):
        return job
    sizes = [uploads.size_of(file) for file in job.arguments.get("uploads") or ()]
    return job if sizes and None not in sizes else None


def busy_job(incomplete: PartialImport) -> Job | None:
    """The job that is finishing the import or taking it out."""
    busy = Job.objects.filter(state__in=UNFINISHED)
    removal = busy.filter(kind="take_out_import", arguments__partial_import=incomplete.pk)
    return busy.filter(pk=incomplete.job_number).first() or removal.first()


@transaction.atomic
def finish(user: Visitor, incomplete: PartialImport) -> Job:
    """Lets the import go on after its last batch."""
    _refuse_while_busy(incomplete)
    job = stopped_job(incomplete)
    if job is None:
        raise UserError(message("Its files are no longer kept. Import them again to finish it."))
    services.retry(user, job)
    return job


@transaction.atomic
def take_out(user: Visitor, incomplete: PartialImport) -> Job:
    """Starts undoing what the import has written."""
    _refuse_while_busy(incomplete)
    if not incomplete.traced:
        raise UserError(message("It is not known which documents this import wrote."))
    audit.record(user, "took out incomplete import", incomplete.corpus)
    title = message("Take an incomplete import out of {name}", name=incomplete.corpus)
    arguments = {"corpus": incomplete.corpus_id, "partial_import": incomplete.pk}
    return queue.enqueue("take_out_import", title, user, **arguments)


@transaction.atomic
def keep(user: Visitor, incomplete: PartialImport) -> None:
    """Accepts the corpus as it is, so that it no longer counts as incomplete."""
    _refuse_while_busy(incomplete)
    audit.record(user, "kept incomplete import", incomplete.corpus)
    incomplete.delete()


def _refuse_while_busy(incomplete: PartialImport) -> None:
    if busy_job(incomplete):
        raise UserError(message("A job is still at work on this import. Wait, or cancel it first."))
