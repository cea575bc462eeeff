"""The page of an import that stopped halfway."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.roles import Role, role_required
from corpus.models import PartialImport
from corpus.services import partial_imports
from jobs.core.errors import UserError


@role_required(Role.ADMIN)
def partial_import(request: HttpRequest, pk: int) -> HttpResponse:
    """Says what the import left, and offers to finish it, take it out or keep it."""
    incomplete = PartialImport.objects.filter(pk=pk).select_related("corpus").first()
    if incomplete is None:
        messages.info(request, _("This import is no longer incomplete."))
        return redirect("corpora")
    try:
        match request.POST.get("action"):
            case "finish":
                return redirect(partial_imports.finish(request.user, incomplete))
            case "take_out":
                return redirect(partial_imports.take_out(request.user, incomplete))
            case "keep":
                partial_imports.keep(request.user, incomplete)
                return redirect("corpora")
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect(incomplete)
    live = incomplete.documents.count()
    changed = incomplete.documents.filter(pk__in=incomplete.former.values("document")).count()
    context = {
        "mark": incomplete,
        "live": live,
        "added": live - changed,
        "changed": changed,
        "busy": partial_imports.busy_job(incomplete),
        "stopped": partial_imports.stopped_job(incomplete),
    }
    return render(request, "corpus/partial_import.html", context)
