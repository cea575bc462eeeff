"""The page on which a curator makes a synonym of a word that a search did not understand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.roles import Role, role_required
from jobs.core.errors import UserError
from retrieval.services.criteria import Criteria
from retrieval.services.nearest_concepts import OFFERED
from terminology import lexicon
from terminology.forms import SynonymForm
from terminology.services import local_terms


@role_required(Role.CURATOR)
@require_http_methods(["GET", "HEAD", "POST"])
def synonym_page(request: HttpRequest) -> HttpResponse:
    """Offers the nearest concepts and a field for any other, then returns to the search."""
    search = Criteria.salvaged(QueryDict(request.GET.get("search", "")))[0]
    form = SynonymForm(initial=request.GET.dict(), label_suffix="")
    if request.method == "POST":
        sent = request.POST.copy()
        sent["concept"] = sent.get("nearest") or sent.get("concept", "")
        form = SynonymForm(sent, label_suffix="")
        try:
            if form.is_valid():
                term = local_terms.add_term(request.user, **form.cleaned_data)
                said = _("“%(term)s” now stands for %(name)s. Documents follow in a moment.")
                messages.success(request, said % {"term": term.text, "name": _name(term.concept)})
                return redirect(search.url)
        except UserError as error:
            form.add_error("concept", str(error))
    nearest = {id: name for id in request.GET.getlist("nearest")[:OFFERED] if (name := _name(id))}
    context = {"form": form, "nearest": nearest.items(), "search": search}
    return render(request, "retrieval/synonym.html", context, status=400 if form.errors else 200)


def _name(concept: str) -> str:
    return lexicon.current().thesaurus.name(concept, get_language() or "en")
