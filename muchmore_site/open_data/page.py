"""The admin's page for open data. It contacts no server until a button is pressed."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import audit
from accounts.roles import Role, role_required
from corpus.core.names import corpus_name
from corpus.models import Corpus
from jobs.core.errors import UserError
from jobs.queue import enqueue
from muchmore_site.open_data.downloading import TITLE
from muchmore_site.open_data.pubmed import RECORD_BYTES, PubMed
from muchmore_site.open_data.sources import FILES, PUBMED


class FilesForm(forms.Form):
    sources = forms.MultipleChoiceField(
        choices=[(source.name, source.title) for source in FILES],
        error_messages={"required": _("Tick at least one source.")},
    )


class QueryForm(forms.Form):
    query = forms.CharField(
        label=_("PubMed query"),
        help_text=_("As you would type it in PubMed, such as: asthma AND german[la]"),
        max_length=10_000,
        widget=forms.Textarea({"rows": 2}),
    )
    email = forms.EmailField(
        label=_("Your e-mail address"), help_text=_("PubMed asks for it, to report problems.")
    )
    name = forms.CharField(label=_("Corpus name"))
    public = forms.BooleanField(label=_("Public"), required=False)

    def clean_name(self) -> str:
        try:
            return corpus_name(self.cleaned_data["name"])
        except UserError as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        name, public = self.cleaned_data.get("name"), self.cleaned_data.get("public")
        if not public and Corpus.objects.filter(name=name, public=True).exists():
            message = _("%(name)s is public. Tick “Public” to add to it, or choose another name.")
            raise forms.ValidationError(message % {"name": name})


@role_required(Role.ADMIN)
def open_data(request: HttpRequest) -> HttpResponse:
    step = request.POST.get("step")
    files = FilesForm(request.POST if step == "files" else None)
    query = QueryForm(
        request.POST if step in ("count", "records") else None,
        initial={"name": PUBMED.name, "email": settings.CONTACT_EMAIL},
    )
    context: dict[str, Any] = {"sources": FILES, "pubmed": PUBMED, "files": files, "form": query}
    if files.is_valid():
        return _start(request, **files.cleaned_data)
    if query.is_valid():
        if step == "records":
            return _start(request, [PUBMED.name], **query.cleaned_data)
        try:
            # Someone is waiting for this page, so it gives up sooner than a job.
            pubmed = PubMed(query.cleaned_data["email"], attempts=2)
            found = pubmed.survey(query.cleaned_data["query"])
            context |= {"found": found, "size": found.count * RECORD_BYTES}
            return render(request, "site/pubmed_count.html", context)
        except UserError as refusal:
            query.add_error(None, str(refusal))
    status = 400 if files.errors or query.errors else 200
    return render(request, "site/open_data.html", context, status=status)


def _start(request: HttpRequest, sources: list[str], **arguments: Any) -> HttpResponse:
    audit.record(request.user, "started download", ", ".join(sources))
    return redirect(enqueue("download", TITLE, request.user, sources=sources, **arguments))
