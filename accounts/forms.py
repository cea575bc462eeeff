"""The admin's forms. The rules themselves are in accounts/services/users.py."""

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from accounts.models import AccessGroup, ApiToken
from accounts.roles import Role
from accounts.services.users import GROUP_NAME_CHARACTERS

ROLE_NAMES = {
    Role.CLINICIAN: _("Clinician"),
    Role.CURATOR: _("Curator"),
    Role.RESEARCHER: _("Researcher"),
    Role.ADMIN: _("Admin"),
}
_NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"})


class _AccessForm(forms.Form):
    roles = forms.MultipleChoiceField(
        label=_("Roles"),
        help_text=_("Everyone is a clinician, who can search, read and save searches."),
        choices=[
            (Role.CURATOR, _("Curator: corrects annotations and reviews translations")),
            (Role.RESEARCHER, _("Researcher: runs and reads evaluations")),
            (Role.ADMIN, _("Admin: sees and manages everything")),
        ],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    groups = forms.ModelMultipleChoiceField(
        AccessGroup.objects.all(),
        label=_("Groups"),
        help_text=_("A group's members can read the private corpora granted to it."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class NewUserForm(_AccessForm):
    """Creates an account with its first password."""

    username = forms.CharField(
        label=_("User name"), max_length=150, widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=_NEW_PASSWORD,
    )
    field_order = ["username", "password"]


class UserForm(_AccessForm):
    """Changes an account's roles, groups and password, or deactivates it."""

    password = forms.CharField(
        label=_("New password"),
        help_text=_("Leave it empty to keep the present one."),
        strip=False,
        widget=_NEW_PASSWORD,
        required=False,
    )
    revoke_tokens = forms.BooleanField(
        label=_("With a new password, also revoke this user's API tokens"),
        initial=True,
        required=False,
    )
    active = forms.BooleanField(label=_("May sign in"), required=False)

    def clean_revoke_tokens(self) -> bool:
        return self.cleaned_data["revoke_tokens"] and bool(self.cleaned_data.get("password"))


class GroupForm(forms.Form):
    """Names an access group and picks its members."""

    name = forms.CharField(label=_("Group name"), max_length=GROUP_NAME_CHARACTERS)
    members = forms.ModelMultipleChoiceField(
        User.objects.order_by("username"),
        label=_("Members"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class TokenForm(forms.ModelForm):
    """Asks what a new API token is for."""

    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": _("What is it for?")}
