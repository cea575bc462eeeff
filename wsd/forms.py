"""The forms for pasted text and for curators' corrections."""

from django import forms
from django.utils.translation import gettext_lazy as _

from wsd.api.serializers import MAX_TEXT

LANGUAGE_NAMES = {
    "de": _("German"),
    "en": _("English"),
    "fr": _("French"),
    "es": _("Spanish"),
    "nl": _("Dutch"),
}


class PasteForm(forms.Form):
    """Takes a text to annotate without storing it."""

    text = forms.CharField(
        label=_("Text"),
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 7, "autocomplete": "off", "spellcheck": "false"}),
    )
    lang = forms.ChoiceField(
        label=_("Language"), choices=[("", _("Detect")), *LANGUAGE_NAMES.items()], required=False
    )


class CorrectionForm(forms.Form):
    """Takes a correction, whose place is given by its offsets or by its words."""

    lang = forms.CharField()
    start = forms.IntegerField(required=False)
    end = forms.IntegerField(required=False)
    words = forms.CharField(required=False)
    occurrence = forms.IntegerField(required=False, min_value=0)
    concept = forms.CharField(required=False)
    # Only its own button removes a highlight, never a Concept field that is left blank.
    remove = forms.BooleanField(required=False)
    # As in `corrections.Seen`.
    texts = forms.CharField(required=False)
    last_correction = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)
    # A correction that lost its place, and that this one stands in for.
    replaces = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)
