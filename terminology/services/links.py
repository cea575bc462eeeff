"""Looking up and reviewing links. A decision holds at once for queries, and soon for documents."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from accounts.services import audit
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from terminology import lexicon
from terminology.core.links import sssom
from terminology.core.links.decided import LinkState
from terminology.core.links.store import LinkFilter, StoredLink
from terminology.models import LinkDecision


def of_subject(id: str) -> list[StoredLink]:
    """Returns the links in use that lead from a code or wording, the closest first."""
    return lexicon.current().links.of_subject(id)


def get(key: str) -> StoredLink | None:
    """Returns the link with this key, in whichever state."""
    return lexicon.current().links.get(key)


def state_of(link: StoredLink) -> LinkState:
    """Tells whether a link waits, is in use by its confidence, or was accepted or rejected."""
    return lexicon.current().links.state_of(link)


def listed(
    state: str, type: str = "", text: str = "", vocabulary: str = ""
) -> Sequence[StoredLink]:
    """Returns the links in one LinkState for a paginator: the latest decided, then the surest.

    `text` is part of the subject's id or terms, or a target's id or term.
    """
    known, text = lexicon.current(), text.strip()
    named = (text.upper(), *known.names.named(text)) if text else ()
    return known.links.listed(LinkState(state), LinkFilter(type, text, vocabulary, named))


def vocabularies() -> list[str]:
    """Returns the systems and files whose codes and wordings have any link."""
    return lexicon.current().links.store.vocabularies()


def sssom_lines() -> Iterator[str]:
    """Returns the links in use as the lines of an SSSOM file."""
    known = lexicon.current()
    links = known.links
    version = artefacts.stamp(known.stamp, sorted(links.accepted), sorted(links.rejected))
    return sssom.sssom_lines(
        links.in_use(), links.store.systems(), links.accepted, known.thesaurus, version
    )


def accept(user: Visitor | None, key: str) -> None:
    """Puts a link into use. Doing so again changes nothing."""
    _decide(user, key, accepted=True)


def reject(user: Visitor | None, key: str) -> None:
    """Takes a link out of use, or out of the queue. Doing so again changes nothing."""
    _decide(user, key, accepted=False)


@transaction.atomic
def undo(user: Visitor | None, key: str) -> None:
    """Leaves a link to its confidence again."""
    if decision := LinkDecision.objects.filter(key=key).first():
        decision.delete()
        _changed(user, gettext_noop("undo decision on link"), decision)
    else:
        _link(key)


@transaction.atomic
def _decide(user: Visitor | None, key: str, accepted: bool) -> None:
    link = _link(key)
    LinkDecision.objects.filter(key=key).exclude(accepted=accepted).delete()
    fields = {
        "subject": link.subject,
        "label": link.label("en"),
        "type": link.type,
        "targets": list(link.targets),
        "source": link.source,
        "confidence": link.confidence,
        "accepted": accepted,
        "user": user if isinstance(user, User) else None,
    }
    decision, created = LinkDecision.objects.get_or_create(fields, key=key)
    if created:
        action = gettext_noop("accept link") if accepted else gettext_noop("reject link")
        _changed(user, action, decision)


def _link(key: str) -> StoredLink:
    # Each decision changes `current()`, which would lay all local terms over the tries anew.
    if link := lexicon.built().links.get(key) or get(key):
        return link
    raise UserError(_("This link is no longer proposed. Its file may have been rolled back."))


def _changed(user: Visitor | None, action: str, decision: LinkDecision) -> None:
    audit.record(user, action, decision)
    request_refresh()
