"""Starting mining runs, from the pages and the API alike."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Role, Visitor, has_role
from accounts.services import audit
from jobs import queue
from jobs.models import UNFINISHED, Job
from linguistics.messages import message


def of_language(lang: str) -> QuerySet[Job]:
    """The mining jobs of a language, oldest first."""
    return Job.objects.filter(kind="mine", arguments__lang=lang).order_by("pk")


@transaction.atomic
def start_mining(user: Visitor, lang: str, accept: bool = False) -> Job:
    """Queues a mining run. A second click joins the run that the first one started."""
    # A run may read corpora that a curator may not, and accepting a term publishes it.
    if accept and not has_role(user, Role.ADMIN):
        raise PermissionDenied(_("Only an admin can have terms accepted unseen."))
    own = of_language(lang).filter(user=user.pk, state__in=UNFINISHED, arguments__accept=accept)
    if running := own.first():
        return running
    audit.record(user, gettext_noop("started mining"), lang)
    title = message("Mine terms ({lang})", lang=lang)
    return queue.enqueue("mine", title, user, lang=lang, accept=accept)
