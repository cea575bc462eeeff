"""The page of saved searches."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from jobs.core.errors import UserError
from retrieval.services import saved_searches
from retrieval.services.criteria import Criteria
from retrieval.services.facets import active_filters, language_name
from terminology import lexicon


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def saved_page(request: HttpRequest) -> HttpResponse:
    """Lists the user's saved searches, or saves the one that is posted."""
    user = cast(User, request.user)
    if request.method == "POST":
        criteria = Criteria.salvaged(QueryDict(request.POST.get("parameters", "")))[0]
        try:
            saved_searches.save(user, criteria)
        except UserError as error:
            messages.error(request, str(error))
            return redirect("saved-searches")
        messages.success(request, _("The search is saved."))
        return redirect(criteria.url)
    statuses = map(saved_searches.SavedSearchStatus, saved_searches.saved_by(user))
    rows = [(status, _settings(status.criteria or status.unscoped)) for status in statuses]
    return render(request, "retrieval/saved.html", {"rows": rows})


def _settings(criteria: Criteria) -> list[str]:
    """All but its query that can tell one saved search from another."""
    texts = [text for text, _url in active_filters(criteria, lexicon.current().thesaurus)]
    if criteria["lang"]:
        texts.append(_("read as %(language)s") % {"language": language_name(criteria["lang"])})
    if criteria["sort"] == "date":
        texts.append(_("Newest first"))
    return texts


@require_POST
@login_required(redirect_field_name=None)
def show_new(request: HttpRequest, pk: int) -> HttpResponse:
    """Marks a saved search's new matches as seen, and leads to their list."""
    saved = get_object_or_404(saved_searches.saved_by(cast(User, request.user)), pk=pk)
    try:
        return redirect(saved_searches.mark_seen(saved).url)
    except UserError as error:
        messages.error(request, str(error))
        return redirect("saved-searches")


@require_POST
@login_required(redirect_field_name=None)
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """Deletes one of the user's saved searches."""
    saved_searches.delete(
        get_object_or_404(saved_searches.saved_by(cast(User, request.user)), pk=pk)
    )
    messages.success(request, _("The saved search was deleted."))
    return redirect("saved-searches")
