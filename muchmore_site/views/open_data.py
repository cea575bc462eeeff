"""The admin's page for open data. It contacts no server until a button is pressed."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.roles import Role, role_required
from accounts.services import audit
from corpus.core.names import corpus_name
from corpus.models import Corpus
from corpus.services import corpora, targets
from corpus.services.targets import ImportTarget
from jobs.core.errors import UserError
from jobs.queue import enqueue
from muchmore_site.open_data.downloading import TITLE, requested_targets
from muchmore_site.open_data.pubmed import RECORD_BYTES, PubMed
from muchmore_site.open_data.sources import BFARM_ADDRESS, BFARM_ADVICE, FILES, PUBMED


class _DownloadForm(forms.Form):
    def requested_targets(self) -> list[ImportTarget]:
        given = self.cleaned_data
        sources, name = given.get("sources", [PUBMED.name]), given.get("name", "")
        return requested_targets(
            sources, name, given["public"], given.get("learn_while_private", False)
        )

    def clean(self) -> None:
        try:
            for target in [] if self.errors else self.requested_targets():
                targets.check(target)
        except UserError as refusal:
            raise forms.ValidationError(str(refusal)) from None


class FilesForm(_DownloadForm):
    """Picks the sources that come as files."""

    public = forms.BooleanField(required=False)
    learn_while_private = forms.BooleanField(required=False)
    sources = forms.MultipleChoiceField(
        choices=[(source.name, source.title) for source in FILES],
        error_messages={"required": _("Tick at least one source.")},
    )


class QueryForm(_DownloadForm):
    """Takes a PubMed query, and the corpus for its records."""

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


@role_required(Role.ADMIN)
def open_data(request: HttpRequest) -> HttpResponse:
    """Offers the sources, counts a query's records, and starts the download."""
    step = request.POST.get("step")
    files = FilesForm(request.POST if step == "files" else None)
    query = QueryForm(
        request.POST if step in ("count", "records") else None,
        initial={"name": PUBMED.name, "email": settings.CONTACT_EMAIL},
    )
    context: dict[str, Any] = {"sources": FILES, "pubmed": PUBMED, "files": files, "form": query}
    context |= {"bfarm_advice": BFARM_ADVICE, "bfarm_address": BFARM_ADDRESS}
    if files.is_valid():
        return _start(request, files, files.cleaned_data["sources"])
    if query.is_valid():
        if step == "records":
            return _start(request, query, [PUBMED.name], **query.cleaned_data)
        try:
            # Someone is waiting for this page, so it gives up sooner than a job.
            pubmed = PubMed(query.cleaned_data["email"], attempts=2)
            found = pubmed.survey(query.cleaned_data["query"])
            private = Corpus.objects.filter(name=query.cleaned_data["name"], public=False)
            context |= {
                "stays_private": private.exists(),
                "found": found,
                "size": found.count * RECORD_BYTES,
            }
            return render(request, "site/pubmed_count.html", context)
        except UserError as refusal:
            query.add_error(None, str(refusal))
    status = 400 if files.errors or query.errors else 200
    return render(request, "site/open_data.html", context, status=status)


@transaction.atomic
def _start(
    request: HttpRequest, form: _DownloadForm, sources: list[str], **arguments: Any
) -> HttpResponse:
    # The page does not show what a corpus holds, so its tick publishes none that exists.
    agreed = {target.name: asdict(targets.bind(target)) for target in form.requested_targets()}
    if form.cleaned_data.get("learn_while_private"):
        for corpus in Corpus.objects.filter(name__in=agreed, public=False):
            corpora.set_learning(request.user, corpus, True)
    audit.record(request.user, "started download", ", ".join(sources))
    job = enqueue("download", TITLE, request.user, sources=sources, targets=agreed, **arguments)
    return redirect(job)
