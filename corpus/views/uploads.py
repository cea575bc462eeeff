"""The pages of an upload: its preview, and the report of its import."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.roles import Role, role_required
from corpus.core.document_rows import column_mapping
from corpus.core.formats import Format
from corpus.models import Corpus, Upload
from corpus.services import uploads
from jobs.core.errors import UserError

_FIELDS = {
    "title": gettext_lazy("Title"),
    "text": gettext_lazy("Text"),
    "id": gettext_lazy("Document id"),
    "lang": gettext_lazy("Language"),
    "subdomain": gettext_lazy("Journal or specialty"),
    "year": gettext_lazy("Year"),
    "authors": gettext_lazy("Authors"),
    "pmid": "PMID",
    "doi": "DOI",
    "publication_types": gettext_lazy("Publication types"),
    "headings": gettext_lazy("MeSH ids"),
}
_FORMATS: dict[str, Any] = {
    Format.TEXT: gettext_lazy("Plain text"),
    Format.PARALLEL: gettext_lazy("Line-aligned text"),
    Format.SPRINGER: gettext_lazy("Springer abstracts"),
}


@role_required(Role.ADMIN)
def preview_upload(request: HttpRequest, pk: int) -> HttpResponse:
    held = Upload.objects.filter(pk=pk).first()
    if held is None:
        messages.info(request, _("This upload was already imported or discarded."))
        return redirect("corpora")
    action = request.POST.get("action")
    if action == "discard":
        uploads.discard(held)
        messages.success(request, _("The upload is discarded."))
        return redirect("corpora")
    choices = list(filter(None, (request.POST or request.GET).getlist("column")))
    try:
        columns = column_mapping(choices)
        if action == "import":
            return redirect(uploads.confirm(request.user, held, columns))
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect(held)
    preview = uploads.preview_held(held, columns)
    context = {
        "upload": held,
        "corpus": Corpus.objects.filter(name=held.name).first(),
        "preview": preview,
        "formats": [(_FORMATS.get(name, name), count) for name, count in preview.formats.items()],
        "fields": [
            {
                "name": name,
                "label": label,
                "chosen": columns.get(name),
                "matched": "" if name in columns else preview.columns.get(name, ""),
            }
            for name, label in _FIELDS.items()
        ],
    }
    return render(request, "corpus/preview.html", context)


def hold_upload(request: HttpRequest) -> Upload:
    files = request.FILES.getlist("files")
    if not files:
        raise UserError(_("Choose at least one file."))
    name = request.POST.get("name", "")
    return uploads.hold(name, files, "public" in request.POST, "training_only" in request.POST)


@role_required(Role.ADMIN)
def import_report(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(uploads.finished_imports(), pk=pk)
    page = Paginator(uploads.skipped_records(job), 200).get_page(request.GET.get("page"))
    context = {"name": job.arguments["name"], "report": job.result, "page": page}
    return render(request, "corpus/report.html", context)
