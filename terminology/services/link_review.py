"""Links as a curator sees them, and deciding on several at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.roles import Visitor
from terminology.core.links.decided import LinkState
from terminology.core.links.store import StoredLink
from terminology.models import LinkDecision
from terminology.services import concepts, links
from terminology.services.concepts import LinkedSubject

SSSOM_MEDIA = "text/tab-separated-values"
# Reopening leaves a link to its confidence again.
ACTIONS = {"accept": links.accept, "reject": links.reject, "reopen": links.undo}
_ACTION_BEHIND = {LinkState.ACCEPTED: "accept", LinkState.REJECTED: "reject"}


@dataclass(frozen=True)
class ReviewEntry:
    """A link with its state, and with the decision behind that if there is one."""

    link: LinkedSubject
    state: LinkState
    decision: LinkDecision | None
    # The other links in use from the same subject.
    others: list[LinkedSubject]


@dataclass(frozen=True)
class Outcome:
    """What came of a decision."""

    # For each link that it changed, the action that would take it back.
    changed: dict[str, str]
    # Those that someone else has decided on meanwhile, or that are no longer proposed.
    left: list[str]


def entries(listed: Iterable[StoredLink], lang: str) -> list[ReviewEntry]:
    """Describes links for a reader of `lang`."""
    by_key = {link.key: link for link in listed}
    decisions = LinkDecision.objects.select_related("user").in_bulk(by_key, field_name="key")
    return [
        ReviewEntry(
            concepts.describe_link(link, lang),
            links.state_of(link),
            decisions.get(key),
            [
                concepts.describe_link(other, lang)
                for other in links.of_subject(link.subject)
                if other.key != key
            ],
        )
        for key, link in by_key.items()
    ]


def decide(
    user: Visitor, action: str, keys: Iterable[str], seen: Mapping[str, str] | None = None
) -> Outcome:
    """Applies an action to links. `seen` has the state in which the user saw each."""
    expected = {key: _action_behind(state) for key, state in (seen or {}).items()}
    return _apply(user, dict.fromkeys(keys, action), expected)


def take_back(user: Visitor, action: str, changed: Mapping[str, str]) -> Outcome:
    """Restores what `action` changed, but for links that have been decided otherwise since."""
    return _apply(user, changed, dict.fromkeys(changed, action))


@transaction.atomic
def _apply(user: Visitor, actions: Mapping[str, str], expected: Mapping[str, str]) -> Outcome:
    standing = {
        key: _action_behind(links.state_of(link)) for key in actions if (link := links.get(key))
    }
    outcome = Outcome({}, [])
    for key, action in actions.items():
        if standing.get(key) == action:
            continue
        if key in standing and expected.get(key, standing[key]) == standing[key]:
            ACTIONS[action](user, key)
            outcome.changed[key] = standing[key]
        else:
            outcome.left.append(key)
    return outcome


def _action_behind(state: str) -> str:
    return next((action for one, action in _ACTION_BEHIND.items() if one == state), "reopen")


def download() -> StreamingHttpResponse:
    """Returns the links in use as an SSSOM file."""
    disposition = content_disposition_header(True, "links.sssom.tsv")
    return StreamingHttpResponse(
        links.sssom_lines(),
        content_type=f"{SSSOM_MEDIA}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
