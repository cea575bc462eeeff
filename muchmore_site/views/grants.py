"""The page that grants a corpus to groups."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.guards.stale_forms import drawn_from, stale_form_error
from accounts.models import AccessGroup
from accounts.roles import Role, role_required
from corpus.models import Corpus
from corpus.views.confirming import with_corpus
from muchmore_site.services.grants import grant, granted_groups


class GrantsForm(forms.Form):
    """Picks the groups that may read a corpus."""

    groups = forms.ModelMultipleChoiceField(
        AccessGroup.objects.all(),
        label=gettext_lazy("Groups"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


@role_required(Role.ADMIN)
@with_corpus
def grants_page(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    """Shows and sets the groups that may read a corpus."""
    state = {gettext_noop("Groups"): sorted(map(str, AccessGroup.objects.filter(corpora=corpus)))}
    stale = stale_form_error(request.POST, state)
    posted = request.POST if request.method == "POST" and not stale else None
    form = GrantsForm(posted, initial={"groups": granted_groups(corpus)})
    if form.is_valid():
        grant(request.user, corpus, form.cleaned_data["groups"])
        messages.success(request, _("Access to %(name)s is saved.") % {"name": corpus})
        return redirect("corpora")
    context = {
        "corpus": corpus,
        "form": form,
        "any_group": AccessGroup.objects.exists(),
        "drawn_from": drawn_from(state),
        "error": stale,
    }
    status = 409 if stale else 400 if form.errors else 200
    return render(request, "site/grants.html", context, status=status)
