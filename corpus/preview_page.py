"""The page between an upload and its import."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.roles import Role, role_required
from corpus import control
from corpus.core.document_rows import column_mapping
from corpus.core.formats import Format
from corpus.models import Corpus, Upload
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
        control.discard(held)
        messages.success(request, _("The upload is discarded."))
        return redirect("corpora")
    choices = list(filter(None, (request.POST or request.GET).getlist("column")))
    try:
        columns = column_mapping(choices)
        if action == "import":
            return redirect(control.confirm(request.user, held, columns))
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect(held)
    preview = control.preview_held(held, columns)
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
