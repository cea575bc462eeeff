"""Starting a mining run and exporting its accepted terms, from the pages and the API alike."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Role, Visitor, has_role
from accounts.services import audit
from jobs import queue
from jobs.core.errors import UserError
from jobs.models import UNFINISHED, Job
from linguistics.messages import message
from mining.core.proposals import export
from mining.models import Proposal, ProposalState
from terminology import lexicon

EXPORTS = {
    "tsv": (export.term_table, "text/tab-separated-values; charset=utf-8"),
    "tbx": (export.tbx, "application/x-tbx+xml"),
}


def of_language(lang: str) -> QuerySet[Job]:
    return Job.objects.filter(kind="mine", arguments__lang=lang).order_by("pk")


@transaction.atomic
def start_mining(user: Visitor, lang: str, accept: bool = False) -> Job:
    """A second click joins the run that the first one started."""
    # A run may read corpora that a curator may not, and accepting a term publishes it.
    if accept and not has_role(user, Role.ADMIN):
        raise PermissionDenied(_("Only an admin can have terms accepted unseen."))
    own = of_language(lang).filter(user=user.pk, state__in=UNFINISHED, arguments__accept=accept)
    if running := own.first():
        return running
    audit.record(user, gettext_noop("started mining"), lang)
    title = message("Mine terms ({lang})", lang=lang)
    return queue.enqueue("mine", title, user, lang=lang, accept=accept)


def download(user: Visitor, format: str, lang: str | None) -> HttpResponse:
    rows = Proposal.objects.visible_to(user).filter(state=ProposalState.ACCEPTED)
    thesaurus = lexicon.current().thesaurus
    terms = [
        export.AcceptedTerm(
            row.concept, row.lang, row.term, thesaurus.names(row.concept).get("en", ""), row.score
        )
        for row in (rows.filter(lang=lang) if lang else rows)
    ]
    if not terms:
        raise UserError(_("No term has been accepted yet, so there is nothing to export."))
    write, content_type = EXPORTS[format]
    name = f"mined-terms-{lang}.{format}" if lang else f"mined-terms.{format}"
    disposition = content_disposition_header(True, name)
    return HttpResponse(write(terms), content_type, headers={"Content-Disposition": disposition})
