"""The admin's pages for corpora."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.roles import Role, role_required
from corpus import control
from corpus.core import limits
from corpus.core.names import corpus_name
from corpus.models import Corpus
from jobs.core.errors import UserError
from jobs.models import Job


@role_required(Role.ADMIN)
def corpus_list(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            return redirect(_upload(request))
        except UserError as refusal:
            error = str(refusal)
    context = {
        "corpora": Corpus.objects.with_counts(),
        "error": error,
        "name_limit": limits.NAME_CHARACTERS,
        "upload_limit": limits.UPLOAD_BYTES,
    }
    return render(request, "corpus/list.html", context, status=400 if error else 200)


def _upload(request: HttpRequest) -> Job:
    name = corpus_name(request.POST.get("name", ""))
    files = request.FILES.getlist("files")
    public = "public" in request.POST
    if not files:
        raise UserError(_("Choose at least one file."))
    if not public and Corpus.objects.filter(name=name, public=True).exists():
        message = _("%(name)s is public. Tick “Public” to add to it, or choose another name.")
        raise UserError(message % {"name": name})
    return control.upload(request.user, name, files, public)


@require_POST
@role_required(Role.ADMIN)
def set_access(request: HttpRequest, name: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus, name=name)
    control.set_public(request.user, corpus, request.POST.get("access") == "public")
    message = _("%(name)s is now public.") if corpus.public else _("%(name)s is now private.")
    messages.success(request, message % {"name": name})
    return redirect("corpora")


@role_required(Role.ADMIN)
def delete_corpus(request: HttpRequest, name: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.with_counts(), name=name)
    if request.method == "POST":
        return redirect(control.delete(request.user, corpus))
    return render(request, "corpus/delete.html", {"corpus": corpus})
