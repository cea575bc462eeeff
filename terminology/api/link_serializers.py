"""What the link review takes and gives, on its page and in the API."""

from typing import Any

from rest_framework import serializers

from terminology.api.serializers import MAX_QUERY_LENGTH, ConceptQuerySerializer, LinkSerializer
from terminology.core.links.decided import LinkState
from terminology.core.records import LinkType
from terminology.services.link_review import ACTIONS

MAX_LINKS_AT_ONCE = 100
LINK_TYPES = [type.value for type in LinkType if type != LinkType.DIFFERENT]


def _one_of(choices: list[str], **options: Any) -> serializers.RegexField:
    """Text in the schema, where other things have a `state` and an `action` too."""
    listed = ", ".join(choices)
    return serializers.RegexField(
        rf"^({'|'.join(choices)})$",
        help_text=f"One of: {listed}.",
        error_messages={"invalid": f"Use one of: {listed}."},
        **options,
    )


class LinkQuerySerializer(ConceptQuerySerializer):
    """Which links to list."""

    state = _one_of(list(LinkState), default=LinkState.WAITING.value)
    type = _one_of(LINK_TYPES, default="", allow_blank=True)
    vocabulary = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_QUERY_LENGTH,
        help_text="A system of codes, such as ICD-10-GM, or the name of a file of wordings.",
    )
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_QUERY_LENGTH,
        help_text="Part of a code or wording, or a concept's id.",
    )


class ReviewEntrySerializer(serializers.Serializer):
    """A link with its state, and who decided on it."""

    link = LinkSerializer()
    state = serializers.CharField(help_text="waiting, in-use, accepted or rejected.")
    decided_by = serializers.CharField(source="decision.user", allow_null=True)
    decided_at = serializers.DateTimeField(source="decision.created_at", allow_null=True)


class LinkDecisionSerializer(serializers.Serializer):
    """What to do with which links."""

    action = _one_of(list(ACTIONS))
    keys = serializers.ListField(
        child=serializers.CharField(max_length=100), min_length=1, max_length=MAX_LINKS_AT_ONCE
    )
    seen = serializers.DictField(
        child=_one_of(list(LinkState)),
        required=False,
        help_text="By key, the state that you saw. A link that has changed since is left alone.",
    )


class LinkOutcomeSerializer(serializers.Serializer):
    """What came of a decision."""

    changed = serializers.DictField(
        child=serializers.CharField(), help_text="By key, the action that takes the change back."
    )
    left = serializers.ListField(
        child=serializers.CharField(), help_text="Unknown, or changed since you saw them."
    )
