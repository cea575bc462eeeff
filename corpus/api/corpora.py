"""Corpora in the REST API."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import AdminWrites
from corpus.api.uploads import UploadMixin
from corpus.models import Corpus, CorpusQuerySet
from corpus.services import corpora, deletions
from jobs.api import JobSerializer


class CorpusSerializer(serializers.ModelSerializer):
    """A corpus with its settings and its number of documents."""

    documents = serializers.IntegerField(source="document_count", read_only=True)
    incomplete = serializers.BooleanField(read_only=True)

    class Meta:
        model = Corpus
        fields = [
            *("name", "public", "searchable", "learn_while_private"),
            *("sample", "documents", "incomplete", "created_at"),
        ]
        read_only_fields = ["sample", "created_at"]


class CorpusViewSet(UploadMixin, viewsets.ReadOnlyModelViewSet):
    """The corpora that you may see."""

    queryset = Corpus.objects.none()
    serializer_class = CorpusSerializer
    permission_classes = [AdminWrites]
    lookup_field = "name"
    lookup_value_regex = r"[^/\x00]+"

    def get_queryset(self) -> CorpusQuerySet:
        visible = Corpus.objects.visible_to(self.request.user)
        return visible.with_counts().prefetch_related("partial_imports")

    def partial_update(self, request: Request, name: str) -> Response:
        """Renames a corpus, or sets whether it is public, searched and learned from."""
        corpus = self.get_object()
        change = CorpusSerializer(corpus, data=request.data, partial=True)
        change.is_valid(raise_exception=True)
        corpora.change(request.user, corpus, **change.validated_data)
        return Response(CorpusSerializer(corpus).data)

    @extend_schema(responses={202: JobSerializer})
    def destroy(self, request: Request, name: str) -> Response:
        """Starts deleting a corpus with its documents, annotations and index entries."""
        job = deletions.delete_corpus(request.user, self.get_object())
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
