"""The admin's pages for corpora."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.models import AccessGroup
from accounts.roles import Role, role_required
from corpus.core import limits
from corpus.models import Corpus, Upload
from corpus.services import corpora, uploads
from corpus.views.uploads import hold_upload
from jobs.core.errors import UserError


@role_required(Role.ADMIN)
def corpus_list(request: HttpRequest) -> HttpResponse:
    uploads.discard_abandoned()
    error = ""
    if request.method == "POST":
        try:
            return redirect(hold_upload(request))
        except UserError as refusal:
            error = str(refusal)
    granted = Prefetch("groups", AccessGroup.objects.all(), to_attr="granted")
    context = {
        "corpora": Corpus.objects.with_counts().prefetch_related(granted),
        "held": Upload.objects.all(),
        "error": error,
        "name_limit": limits.NAME_CHARACTERS,
        "upload_limit": limits.UPLOAD_BYTES,
    }
    return render(request, "corpus/list.html", context, status=400 if error else 200)


@role_required(Role.ADMIN)
def set_access(request: HttpRequest, name: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus, name=name)
    if request.method != "POST":
        return render(request, "corpus/publish.html", {"corpus": corpus})
    corpora.set_public(request.user, corpus, request.POST.get("access") == "public")
    message = _("%(name)s is now public.") if corpus.public else _("%(name)s is now private.")
    messages.success(request, message % {"name": name})
    return redirect("corpora")


@role_required(Role.ADMIN)
def delete_corpus(request: HttpRequest, name: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.with_counts(), name=name)
    if request.method == "POST":
        return redirect(corpora.delete(request.user, corpus))
    return render(request, "corpus/delete.html", {"corpus": corpus})
