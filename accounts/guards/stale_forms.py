"""Refusing a form that was drawn from older state.

A page puts `drawn_from(state)` into a hidden field called `drawn_from`. Before saving, and in the
same transaction, its view asks `stale_form_error` with the state as it is now.
"""

import json
from collections.abc import Mapping, Sequence

from django.core import signing

from linguistics.messages import Message, joined, message, pack, unpack

FIELD = "drawn_from"
Value = str | bool | Sequence[str]
# By label, which is marked with `gettext_noop`: what the form shows, and would overwrite.
State = Mapping[str, Value]


def drawn_from(state: State) -> str:
    """The value of the form's hidden field."""
    return signing.dumps(_packed(dict(state)), salt=FIELD, compress=True)


def stale_form_error(posted: Mapping[str, object], state: State) -> Message | None:
    """Says what has changed since the form was drawn; None if nothing has."""
    if FIELD not in posted:
        return None
    try:
        then = json.loads(signing.loads(str(posted[FIELD]), salt=FIELD), object_hook=unpack)
    except signing.BadSignature:
        return message("The form has expired. Nothing was saved. Check the page and try again.")
    changes = [
        message(
            "{label} was “{then}” and is now “{now}”",
            label=message(label.replace("{", "{{").replace("}", "}}")),
            then=_shown(then.get(label, "")),
            now=_shown(state.get(label, "")),
        )
        for label in {**state, **then}
        if _packed(then.get(label, "")) != _packed(state.get(label, ""))
    ]
    if not changes:
        return None
    return message(
        "Nothing was saved, because this has changed since you opened the page: {changes}.",
        changes=joined("; ", changes),
    )


def _packed(value: object) -> str:
    # Messages are compared by what they were made from, so a switch of language changes nothing.
    return json.dumps(pack(value))


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return message("yes") if value else message("no")
    return (value if isinstance(value, str) else joined(", ", value)) or "–"
