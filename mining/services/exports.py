"""The accepted terms as downloads."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.roles import Visitor
from jobs.core.errors import UserError
from mining.core.proposals import export
from mining.models import Proposal, ProposalState
from terminology import lexicon

EXPORTS = {
    "tsv": (export.term_table, "text/tab-separated-values; charset=utf-8"),
    "tbx": (export.tbx, "application/x-tbx+xml"),
}


def download(user: Visitor, format: str, lang: str | None) -> HttpResponse:
    """The accepted terms that the user may see, as a file in one of the `EXPORTS` formats."""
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
