"""The shapes of evaluation in the API."""

from rest_framework import serializers

from evaluation.core.measures.definitions import EvaluationKind
from evaluation.models import EvaluationRun
from evaluation.services.runs import MAX_SEED


class EvaluationStartSerializer(serializers.Serializer):
    """Which evaluations to run, and the seed of resampling and hidden terms."""

    kinds = serializers.ListField(
        child=serializers.ChoiceField([kind.value for kind in EvaluationKind]), default=list
    )
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0)


class EvaluationRunSerializer(serializers.ModelSerializer):
    """A finished run, with the versions and settings that it depended on."""

    kind = serializers.CharField()

    class Meta:
        model = EvaluationRun
        fields = ["id", "kind", "created_at", "code_version", "terminology", "settings", "seed"]


class FullRunSerializer(EvaluationRunSerializer):
    """A finished run with its results and the warnings on their data."""

    corpora = serializers.ListField(child=serializers.DictField())
    warnings = serializers.ListField(child=serializers.CharField())
    results = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each has `measures`, with `value`, `low` and `high`; null where undefined.",
    )

    class Meta(EvaluationRunSerializer.Meta):
        fields = [*EvaluationRunSerializer.Meta.fields, "corpora", "warnings", "results"]


class RunExportSerializer(serializers.Serializer):
    """Which file to make of a run."""

    format = serializers.RegexField(r"^(csv|json|tex|svg)$", help_text="csv, json, tex or svg")
    panel = serializers.IntegerField(
        min_value=1, required=False, help_text="For tex and svg: a table's place, from 1."
    )


class CaseQuerySerializer(serializers.Serializer):
    """Narrows a result's errors to one measure, item or term."""

    measure = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="Those that lower it; as in `recall@0.5`, at a level.",
    )
    item = serializers.CharField(default="", allow_blank=True)
    term = serializers.CharField(default="", allow_blank=True)


class CaseConceptSerializer(serializers.Serializer):
    """A concept that was chosen or expected."""

    id = serializers.CharField()
    name = serializers.CharField()


class ExpectedPartSerializer(serializers.Serializer):
    """Concepts of which a query's reading must have one."""

    concepts = CaseConceptSerializer(many=True)
    found = serializers.BooleanField()


class CaseSerializer(serializers.Serializer):
    """An error or an example, in its context."""

    kind = serializers.CharField()
    item = serializers.CharField()
    query = serializers.CharField()
    words = serializers.CharField()
    pieces = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    evidence = serializers.ListField(child=serializers.CharField())
    chosen = CaseConceptSerializer(allow_null=True)
    expected = CaseConceptSerializer(many=True)
    known_terms = serializers.ListField(child=serializers.CharField())
    score = serializers.FloatField(allow_null=True)
    rank = serializers.IntegerField()
    count = serializers.IntegerField()
    url = serializers.CharField()
    parts = ExpectedPartSerializer(many=True, help_text="What a query should be read as.")
    read = CaseConceptSerializer(many=True, help_text="What a query was read as.")


class RivalSerializer(serializers.Serializer):
    """The result to compare with."""

    against = serializers.IntegerField(min_value=1, help_text="The id of another result.")


class PairedTestSerializer(serializers.Serializer):
    """A paired randomisation test of two results, with wins and losses by item."""

    items = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    measures = serializers.DictField(
        child=serializers.DictField(),
        help_text="Each with `first`, `second`, `p` and `difference`: value, low and high.",
    )
    duels = serializers.ListField(child=serializers.DictField())
