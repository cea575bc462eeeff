"""Documents and annotation in the API."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus.models import Document
from linguistics.languages import detect_language
from wsd import serializers
from wsd.annotating import current_annotator
from wsd.core.export import mentions_as_json


@extend_schema_view(
    get=extend_schema(
        operation_id="documents_list", parameters=[serializers.DocumentChoiceSerializer]
    )
)
class DocumentList(generics.ListAPIView):
    """The documents that you may see, in the order of their import."""

    queryset = Document.objects.none()
    serializer_class = serializers.DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        choice = serializers.DocumentChoiceSerializer(data=self.request.query_params)
        choice.is_valid(raise_exception=True)
        documents = Document.objects.visible_to(self.request.user).select_related("corpus")
        if name := choice.validated_data.get("corpus"):
            documents = documents.filter(corpus__name=name)
        return documents.order_by("pk")


class DocumentDetail(APIView):
    """A document in each of its languages, with its mentions."""

    @extend_schema(responses=serializers.AnnotatedDocumentSerializer)
    def get(self, request: Request, corpus: str, id: str) -> Response:
        documents = Document.objects.visible_to(request.user)
        document = get_object_or_404(documents, corpus__name=corpus, external_id=id)
        return Response(serializers.AnnotatedDocumentSerializer(document).data)


class Annotate(APIView):
    """Finds the concepts in a text. Nothing is stored."""

    permission_classes = [AllowAny]

    @extend_schema(request=serializers.TextSerializer, responses=serializers.AnnotationSerializer)
    def post(self, request: Request) -> Response:
        given = serializers.TextSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        text: str = given.validated_data["text"]
        lang = given.validated_data.get("lang") or detect_language(text)
        mentions = current_annotator().annotate(text, lang).mentions
        answer: dict[str, Any] = {"lang": lang, "mentions": mentions_as_json(text, mentions)}
        return Response(answer)
