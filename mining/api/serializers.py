"""What the review API takes and gives."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from mining.models import ProposalState
from mining.services.decisions import ACTIONS, MAX_AT_ONCE, MAX_ID
from mining.services.exports import EXPORTS
from mining.services.parallel_text import TARGET_LANGUAGES
from mining.services.review_queue import TABS
from terminology.api.serializers import MAX_QUERY_LENGTH


class MinedLanguageSerializer(serializers.Serializer):
    """A language that terms are mined for."""

    # As a choice, it would clash in the schema with the other lists of languages.
    lang = serializers.RegexField(
        f"^({'|'.join(TARGET_LANGUAGES)})$",
        error_messages={
            "invalid": format_lazy(_("Use one of {codes}."), codes=", ".join(TARGET_LANGUAGES))
        },
    )


class MiningRunSerializer(MinedLanguageSerializer):
    """A request to mine a language."""

    accept = serializers.BooleanField(
        default=False, help_text="Also accept all that pass the filter. For admins only."
    )


class AcceptPassingSerializer(MinedLanguageSerializer):
    """A request to accept all open proposals that pass the filter."""

    version = serializers.CharField(
        default=None, help_text="From a GET. If the terms have changed since, none is accepted."
    )


class OfferSerializer(serializers.Serializer):
    """The number of open proposals that pass the filter, and a version that names them."""

    count = serializers.IntegerField()
    version = serializers.CharField()


class QueueQuerySerializer(serializers.Serializer):
    """Which proposals to list."""

    lang = serializers.ChoiceField(TARGET_LANGUAGES, default="de")
    tab = serializers.ChoiceField(
        list(TABS), default="open", help_text="`rejected` includes withdrawn terms."
    )
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_QUERY_LENGTH,
        help_text="Part of the term or of its English source, or a concept id.",
    )


class ExportQuerySerializer(serializers.Serializer):
    """Which accepted terms to export, and in which format."""

    format = serializers.ChoiceField(list(EXPORTS), default="tsv")
    lang = serializers.ChoiceField(TARGET_LANGUAGES, default=None, help_text="All, if left out.")


class DecisionSerializer(serializers.Serializer):
    """One action on one or many proposals."""

    action = serializers.ChoiceField(list(ACTIONS))
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID),
        allow_empty=False,
        max_length=MAX_AT_ONCE,
    )
    versions = serializers.DictField(
        child=serializers.CharField(),
        default=dict,
        help_text="By id, the `version` that you saw. A proposal that has changed is left alone.",
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        seen = given["versions"]
        return given | {"versions": {id: seen[str(id)] for id in given["ids"] if str(id) in seen}}


class UndoSerializer(serializers.Serializer):
    """The decision to take back."""

    decision = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_ID, help_text="By default your last."
    )


class TermCorrectionSerializer(serializers.Serializer):
    """Another term or concept for a proposal."""

    term = serializers.CharField(default=None)
    concept = serializers.CharField(
        default=None, max_length=MAX_QUERY_LENGTH, help_text="An id, or one concept's term."
    )
    version = serializers.CharField(
        default=None, help_text="As you saw it. Needed to replace a term that a colleague accepted."
    )


class ChangedProposalsSerializer(serializers.Serializer):
    """The proposals that a request changed."""

    changed = serializers.ListField(child=serializers.IntegerField(), help_text="Proposal ids.")


class DecidedProposalsSerializer(ChangedProposalsSerializer):
    """The proposals that a decision changed, and why it left the others."""

    decision = serializers.IntegerField(allow_null=True, help_text="To name it to `undo`.")
    unchanged = serializers.DictField(
        child=serializers.CharField(), help_text="By id, what has become of the others."
    )


class AcceptedCountSerializer(serializers.Serializer):
    """How many proposals were accepted at once."""

    accepted = serializers.IntegerField()
    decision = serializers.IntegerField(allow_null=True, help_text="To name it to `undo`.")


class MarkedSentenceSerializer(serializers.Serializer):
    """A sentence with the offsets of a phrase in it, in code points."""

    text = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class ExamplePairSerializer(serializers.Serializer):
    """A sentence pair that shows a proposal."""

    corpus = serializers.CharField()
    document = serializers.CharField()
    english = MarkedSentenceSerializer()
    foreign = MarkedSentenceSerializer()


class ProposalSerializer(serializers.Serializer):
    """A mined term with its concept, score, examples and state."""

    id = serializers.IntegerField(source="proposal.pk")
    version = serializers.CharField(source="proposal.version")
    lang = serializers.CharField(source="proposal.lang")
    term = serializers.CharField(source="proposal.term")
    concept = serializers.CharField(source="proposal.concept")
    concept_name = serializers.CharField(source="concept.name", allow_null=True)
    known_terms = serializers.ListField(child=serializers.CharField())
    mined_term = serializers.CharField(source="proposal.mined_term")
    mined_concept = serializers.CharField(source="proposal.mined_concept")
    english = serializers.CharField(
        source="proposal.source", help_text="The synonym that the term most often translates."
    )
    score = serializers.FloatField(source="proposal.score")
    passes = serializers.BooleanField(source="proposal.passes")
    doubt = serializers.CharField(
        source="proposal.doubt",
        help_text="Why a high score does not pass: `fragment`, `other_sense` or `unsupported`.",
    )
    frequency = serializers.IntegerField(
        source="proposal.pairs", help_text="Sentence pairs in the corpora that you may see."
    )
    examples = ExamplePairSerializer(many=True)
    status = serializers.ChoiceField(ProposalState.values, source="proposal.state")
    automatic = serializers.BooleanField(
        source="proposal.automatic", help_text="Accepted for its score alone."
    )
    decision = serializers.IntegerField(source="proposal.decision_id", allow_null=True)
    decided_by = serializers.CharField(source="proposal.decided_by")
    decided_at = serializers.DateTimeField(source="proposal.decided_at", allow_null=True)
