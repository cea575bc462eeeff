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
    mark = PartialImport.objects.filter(pk=pk).select_related("corpus").first()
    if mark is None:
        messages.info(request, _("This import is no longer incomplete."))
        return redirect("corpora")
    try:
        match request.POST.get("action"):
            case "finish":
                return redirect(partial_imports.finish(request.user, mark))
            case "take_out":
                return redirect(partial_imports.take_out(request.user, mark))
            case "keep":
                partial_imports.keep(request.user, mark)
                return redirect("corpora")
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect(mark)
    live = mark.documents.count()
    changed = mark.documents.filter(pk__in=mark.former.values("document")).count()
    context = {
        "mark": mark,
        "live": live,
        "added": live - changed,
        "changed": changed,
        "busy": partial_imports.busy_job(mark),
        "stopped": partial_imports.stopped_job(mark),
    }
    return render(request, "corpus/partial_import.html", context)
