"""The form for a corpus's settings."""

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus.core import limits


class SettingsForm(forms.Form):
    """A corpus's name, and what it is used for."""

    name = forms.CharField(
        label=_("Name"),
        max_length=limits.NAME_CHARACTERS,
        help_text=_("It is part of each document's address, so old links stop working."),
    )
    training_only = forms.BooleanField(label=_("For training only"), required=False)
    learn_while_private = forms.BooleanField(
        label=_("Learn from it although it is private"), required=False
    )
