"""The word translations and their corrections in the API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import IsCurator
from mining.models import MAX_WORD_LENGTH, TranslationCorrection
from mining.services import translation_corrections


class WordSerializer(serializers.Serializer):
    """A word to translate."""

    word = serializers.CharField(max_length=MAX_WORD_LENGTH)
    lang = serializers.CharField(help_text="The word's language.")
    target_lang = serializers.CharField(
        default="", allow_blank=True, help_text="By default `en`, and `de` for an English word."
    )


class WordTranslationSerializer(serializers.Serializer):
    """A translation that search uses."""

    word = serializers.CharField()
    probability = serializers.FloatField()
    confirmed = serializers.BooleanField(help_text="Only a confirmed one makes a full match.")
    corrected = serializers.BooleanField(help_text="Whether a curator gave it.")


class TranslationVerdictSerializer(WordSerializer):
    """A curator's word on a translation."""

    translation = serializers.CharField(max_length=MAX_WORD_LENGTH)
    right = serializers.BooleanField(help_text="True gives the translation; false removes it.")
    instead_of = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_WORD_LENGTH,
        help_text="A wrong translation to remove in the same step.",
    )


class TranslationCorrectionSerializer(serializers.ModelSerializer):
    """Two words that do or do not translate each other, in both directions."""

    class Meta:
        model = TranslationCorrection
        fields = ["id", "lang", "foreign", "english", "right", "decided_by", "decided_at"]


class TranslationViewSet(viewsets.GenericViewSet):
    """The translations of single words."""

    serializer_class = WordTranslationSerializer
    permission_classes = [IsCurator]
    pagination_class = None

    @extend_schema(parameters=[WordSerializer])
    def list(self, request: Request) -> Response:
        """A word's translations with the corrections applied, the confirmed ones first."""
        query = WordSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        found = translation_corrections.look_up(**query.validated_data)
        return Response(self.get_serializer(found, many=True).data)


class TranslationCorrectionViewSet(
    mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet
):
    """Translations that curators gave or removed. Deleting one undoes it."""

    queryset = translation_corrections.listed()
    serializer_class = TranslationCorrectionSerializer
    permission_classes = [IsCurator]

    @extend_schema(
        request=TranslationVerdictSerializer, responses={201: TranslationCorrectionSerializer}
    )
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Gives or removes a translation. It replaces an earlier correction of the same pair."""
        given = TranslationVerdictSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        correction = translation_corrections.correct(request.user, **given.validated_data)
        return Response(self.get_serializer(correction).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: TranslationCorrection) -> None:
        translation_corrections.undo(self.request.user, instance)
