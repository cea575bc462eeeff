"""Granting a corpus to groups: the page, the API and what both do."""

from collections.abc import Collection

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.guards.stale_forms import drawn_from, stale_form_error
from accounts.models import AccessGroup
from accounts.roles import IsAdmin, Role, Visitor, role_required
from accounts.services import audit
from corpus.models import Corpus
from corpus.views.confirming import with_corpus
from linguistics.messages import message


@transaction.atomic
def grant(admin: Visitor, corpus: Corpus, groups: Collection[AccessGroup]) -> None:
    """Lets exactly these groups read the corpus."""
    if {group.pk for group in groups} == set(_granted(corpus)):
        return
    corpus.groups.set(groups)
    names = ", ".join(map(str, groups)) or message("nobody")
    audit.record(admin, "granted corpus", message("{name} to {groups}", name=corpus, groups=names))


def _granted(corpus: Corpus) -> list[int]:
    return list(corpus.groups.order_by("pk").values_list("pk", flat=True))


class GrantsForm(forms.Form):
    groups = forms.ModelMultipleChoiceField(
        AccessGroup.objects.all(),
        label=gettext_lazy("Groups"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


@role_required(Role.ADMIN)
@with_corpus
def grants_page(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    """Shows and sets the groups that may read a corpus."""
    state = {gettext_noop("Groups"): sorted(map(str, AccessGroup.objects.filter(corpora=corpus)))}
    stale = stale_form_error(request.POST, state)
    posted = request.POST if request.method == "POST" and not stale else None
    form = GrantsForm(posted, initial={"groups": _granted(corpus)})
    if form.is_valid():
        grant(request.user, corpus, form.cleaned_data["groups"])
        messages.success(request, _("Access to %(name)s is saved.") % {"name": corpus})
        return redirect("corpora")
    context = {
        "corpus": corpus,
        "form": form,
        "any_group": AccessGroup.objects.exists(),
        "drawn_from": drawn_from(state),
        "error": stale,
    }
    status = 409 if stale else 400 if form.errors else 200
    return render(request, "site/grants.html", context, status=status)


class GrantsSerializer(serializers.Serializer):
    groups = serializers.PrimaryKeyRelatedField(queryset=AccessGroup.objects.all(), many=True)


class GrantsView(generics.GenericAPIView):
    """The groups whose members may read a private corpus."""

    queryset = Corpus.objects.all()
    serializer_class = GrantsSerializer
    permission_classes = [IsAdmin]
    lookup_field = "name"

    def get(self, request: Request, name: str) -> Response:
        return Response({"groups": _granted(self.get_object())})

    def put(self, request: Request, name: str) -> Response:
        corpus, wanted = self.get_object(), GrantsSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        grant(request.user, corpus, wanted.validated_data["groups"])
        return self.get(request, name)
