"""The page that asks before the made-up sample is removed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop

from accounts.guards.stale_forms import State
from accounts.roles import Role, role_required
from corpus.models import Corpus
from corpus.services.deletions import Loss, losses_of_corpora
from corpus.views.confirming import confirmation, state_of
from evaluation.models import GoldSet
from jobs.queue import enqueue
from linguistics.messages import message
from terminology.models import Release
from terminology.services import releases


@role_required(Role.ADMIN)
def confirm_removal(request: HttpRequest) -> HttpResponse:
    """Lists all that goes. The only terminology stays, unless the admin ticks it."""

    def describe() -> tuple[dict[str, object], State]:
        files = Release.objects.filter(sample=True).count()
        only_terminology = files > 0 and not releases.has_real_terms()
        corpora = Corpus.objects.filter(sample=True)
        counted = GoldSet.objects.of_corpora(list(corpora.values_list("pk", flat=True)))
        others = GoldSet.objects.filter(sample=True).exclude(pk__in=counted.values("pk"))
        losses = [
            *losses_of_corpora(corpora),
            Loss(gettext_noop("Other sample gold sets"), others.count()),
            Loss(gettext_noop("Sample terminology files"), 0 if only_terminology else files),
        ]
        losses = [loss for loss in losses if loss.count]
        return {"losses": losses, "only_terminology": only_terminology}, state_of(losses)

    def act() -> HttpResponse:
        title, ticked = message("Remove the sample"), "terminology" in request.POST
        return redirect(enqueue("remove_starter", title, request.user, only_terminology=ticked))

    return confirmation(request, "site/remove_starter.html", describe, act)
