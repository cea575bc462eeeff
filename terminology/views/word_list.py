"""The admin's page for looking through the shipped word list and blocking its entries."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.roles import Role, role_required
from terminology import lexicon
from terminology.core.thesaurus.name_index import name_key
from terminology.core.word_lists import Entry
from terminology.services import concepts, local_terms

PER_PAGE = 50
KIND_LABELS = {
    "abbreviation": gettext_lazy("Abbreviation"),
    "lay": gettext_lazy("Lay word"),
    "jargon": gettext_lazy("Ward jargon"),
    "eponym": gettext_lazy("Eponym"),
    "lab": gettext_lazy("Lab value"),
    "brand": gettext_lazy("Brand"),
    "term": gettext_lazy("Technical term"),
}


@role_required(Role.ADMIN)
@require_http_methods(["GET", "HEAD", "POST"])
def listing(request: HttpRequest) -> HttpResponse:
    """One page of the entries that the filters let through, each with its button."""
    if request.method == "POST":
        return _block(request)
    known = lexicon.current()
    asked = {name: request.GET.get(name, "").strip() for name in ("q", "kind", "blocked")}
    entries = [
        entry
        for entry in _matching(known.word_list.entries, asked["q"])
        if asked["kind"] in ("", entry.kind)
        if not asked["blocked"] or known.is_blocked(entry)
    ]
    page = Paginator(entries, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        **asked,
        "page": page,
        "rows": [_row(entry, known) for entry in page],
        "total": len(known.word_list.entries),
        "kinds": KIND_LABELS.items(),
    }
    return render(request, "terminology/word_list.html", context)


def _block(request: HttpRequest) -> HttpResponse:
    """Blocks or unblocks the entry that the pressed button names."""
    blocks = "block" in request.POST
    name = request.POST.get("block" if blocks else "unblock")
    entries = lexicon.current().word_list.entries
    entry = next((one for one in entries if _name(one) == name), None)
    if entry is None:
        messages.warning(request, _("The word list no longer has this entry."))
    elif blocks:
        local_terms.block_entry(request.user, entry)
        messages.success(request, _("Blocked: %(word)s") % {"word": entry.word})
    else:
        local_terms.unblock_entry(request.user, entry)
        messages.success(request, _("Unblocked: %(word)s") % {"word": entry.word})
    return redirect(reverse("word-list", query=request.GET))


def _matching(entries: tuple[Entry, ...], query: str) -> list[Entry]:
    """By part of the word, or of a concept's id or English name. The word itself comes first."""
    wanted = name_key(query)
    words = {entry: name_key(entry.word) for entry in entries}
    found = [
        entry
        for entry, word in words.items()
        if wanted in word or wanted in name_key(" ".join((*entry.concepts, *entry.names)))
    ]
    return sorted(found, key=lambda e: (words[e] != wanted, wanted not in words[e], words[e]))


def _name(entry: Entry) -> str:
    """Tells an entry from all others, also after an upgrade has reordered the list."""
    return " ".join((",".join(entry.langs), "+".join(entry.concepts), entry.word))


def _row(entry: Entry, known: lexicon.Lexicon) -> dict[str, Any]:
    lang = get_language() or "en"
    return {
        "entry": entry,
        "name": _name(entry),
        "kind": KIND_LABELS.get(entry.kind, entry.kind),
        "concepts": [concepts.describe(id, lang) for id in known.word_list.concepts(entry)],
        "blocked": known.is_blocked(entry),
    }
