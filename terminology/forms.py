"""The forms of the Terminology page."""

from typing import Any

from django import forms
from django.core.files import File
from django.urls import reverse_lazy
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from corpus.core import limits
from linguistics.languages import LANGUAGES
from terminology.api.serializers import MAX_LIST_LENGTH, MAX_QUERY_LENGTH, check_languages
from terminology.models import MAX_LOCAL_TERM_LENGTH

_CONCEPT_INPUT = forms.TextInput(
    {
        "list": "concept-options",
        "autocomplete": "off",
        "hx-get": reverse_lazy("concept-options"),
        "hx-trigger": "input changed delay:200ms",
        "hx-target": "#concept-options",
    }
)


class FilesInput(forms.FileInput):
    """A file input that takes several files."""

    allow_multiple_selected = True


class FilesField(forms.FileField):
    """A file field whose value is a list of at least one file."""

    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[File]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


_FILES_INPUT = FilesInput(
    {
        "data-limit": str(limits.UPLOAD_BYTES),
        "data-too-large": _("These files are too large. Zip or split them."),
    }
)


class UploadForm(forms.Form):
    """Takes terminology or co-indexing files, and which part of them to keep."""

    kind = forms.ChoiceField(
        label=_("Content"),
        choices=[
            ("terminology", _("Terminology")),
            ("coindexing", _("Co-indexing")),
        ],
    )
    files = FilesField(label=_("Files"), widget=_FILES_INPUT)  # type: ignore[assignment]
    version = forms.CharField(label=_("Version (optional)"), required=False, max_length=100)
    licence = forms.CharField(label=_("Licence notice (optional)"), required=False, max_length=2000)
    languages = forms.CharField(
        label=_("Only these languages (optional)"),
        required=False,
        max_length=MAX_LIST_LENGTH,
        validators=[check_languages],
        widget=forms.TextInput({"placeholder": "de, en"}),
    )
    sources = forms.CharField(
        label=_("Only these UMLS sources (optional)"),
        required=False,
        max_length=MAX_LIST_LENGTH,
        widget=forms.TextInput({"placeholder": "MSH, MSHGER"}),
    )


class SynonymForm(forms.Form):
    """Takes a term to add to a concept."""

    text = forms.CharField(label=_("Term"), max_length=MAX_LOCAL_TERM_LENGTH)
    lang = forms.ChoiceField(
        label=_("Language"),
        choices=[(code, get_language_info(code)["name_translated"]) for code in LANGUAGES],
        initial="de",
    )
    concept = forms.CharField(
        label=_("Concept (name or id)"), max_length=MAX_QUERY_LENGTH, widget=_CONCEPT_INPUT
    )


class BlockForm(SynonymForm):
    """Takes a term to block, for one concept or for all."""

    concept = forms.CharField(
        label=_("Only as this concept (optional)"),
        required=False,
        max_length=MAX_QUERY_LENGTH,
        widget=_CONCEPT_INPUT,
    )
