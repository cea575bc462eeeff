"""Refusing a form that was drawn from older state.

A page puts `drawn_from(state)` into a hidden field called `drawn_from`. Before saving, and in the
same transaction, its view asks `stale_form_error` with the state as it is now.
"""

from collections.abc import Mapping, Sequence

from django.core import signing

from linguistics.messages import Message, joined, message

FIELD = "drawn_from"
# By label, which is marked with `gettext_noop`: what the form shows, and would overwrite.
State = Mapping[str, str | bool | Sequence[str]]


def drawn_from(state: State) -> str:
    """The value of the form's hidden field."""
    return signing.dumps(dict(state), salt=FIELD, compress=True)


def stale_form_error(posted: Mapping[str, object], state: State) -> Message | None:
    """Says what has changed since the form was drawn; None if nothing has."""
    if FIELD not in posted:
        return None
    try:
        then = signing.loads(str(posted[FIELD]), salt=FIELD)
    except signing.BadSignature:
        return message("The form has expired. Nothing was saved. Check the page and try again.")
    changes = [
        message(
            "{label} was “{then}” and is now “{now}”",
            label=message(label),
            then=_shown(then.get(label, "")),
            now=_shown(now),
        )
        for label, now in state.items()
        if then.get(label, "") != (now if isinstance(now, str | bool) else list(now))
    ]
    if not changes:
        return None
    return message(
        "Nothing was saved, because this has changed since you opened the page: {changes}.",
        changes=joined("; ", changes),
    )


def _shown(value: str | bool | Sequence[str]) -> str:
    if isinstance(value, bool):
        return message("yes") if value else message("no")
    return (value if isinstance(value, str) else ", ".join(value)) or "–"
