"""The admin's page for uploaded files that no job needs."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.roles import Role, role_required
from muchmore_site.operations.leftover_uploads import expire, leftovers, remove


@role_required(Role.ADMIN)
def leftover_uploads(request: HttpRequest) -> HttpResponse:
    """The page that lists the leftovers, each with a button that removes it."""
    if request.method != "POST":
        expire()
        return render(request, "site/leftover_uploads.html", {"leftovers": list(leftovers())})
    chosen = [each for each in leftovers() if each.key == request.POST.get("remove")]
    if chosen and remove(request.user, chosen[0]):
        messages.success(request, _("The upload is removed."))
    else:
        messages.info(request, _("Nothing was removed: that upload is gone, or in use again."))
    return redirect("leftover-uploads")
