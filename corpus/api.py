"""Corpora in the REST API."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import AdminWrites, IsAdmin
from corpus import control
from corpus.core.document_rows import column_mapping
from corpus.models import Corpus, CorpusQuerySet, SkippedRecord
from jobs.api import JobSerializer


class CorpusSerializer(serializers.ModelSerializer):
    documents = serializers.IntegerField(source="document_count", read_only=True)

    class Meta:
        model = Corpus
        fields = ["name", "public", "searchable", "sample", "documents", "created_at"]
        read_only_fields = ["name", "searchable", "sample", "created_at"]


class CorpusUploadSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="A new corpus, or one to add to.")
    files = serializers.ListField(child=serializers.FileField(), allow_empty=False)
    public = serializers.BooleanField(
        allow_null=True, default=None, help_text="If left out, a new corpus is private."
    )
    searchable = serializers.BooleanField(
        allow_null=True, default=None, help_text="If left out, a new corpus is searchable."
    )
    columns = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="Each FIELD=HEADER, such as text=Kurzfassung. FIELD= reads no column.",
    )
    preview = serializers.BooleanField(
        default=False, help_text="Store nothing, and answer with what would be read."
    )


class SampleVersionSerializer(serializers.Serializer):
    lang = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    body = serializers.CharField(allow_blank=True)


class SampleRecordSerializer(serializers.Serializer):
    id = serializers.CharField()
    subdomain = serializers.CharField(allow_blank=True)
    year = serializers.IntegerField(allow_null=True)
    versions = SampleVersionSerializer(many=True)


class CorpusPreviewSerializer(serializers.Serializer):
    complete = serializers.BooleanField(help_text="If not, the counts are of the files' start.")
    error = serializers.CharField(allow_blank=True, help_text="Why the import would fail.")
    records = serializers.IntegerField()
    documents = serializers.IntegerField()
    deletions = serializers.IntegerField()
    skipped = serializers.IntegerField()
    formats = serializers.DictField(child=serializers.IntegerField(), help_text="Files by format.")
    languages = serializers.DictField(child=serializers.IntegerField())
    headings = serializers.ListField(child=serializers.CharField())
    columns = serializers.DictField(child=serializers.CharField(), help_text="Headers by field.")
    samples = SampleRecordSerializer(many=True)
    faults = serializers.ListField(child=serializers.CharField())
    clashing_ids = serializers.ListField(
        child=serializers.CharField(), help_text="Ids that seem to stand for different works."
    )


class SkippedRecordSerializer(serializers.ModelSerializer):
    class Meta:
        model = SkippedRecord
        fields = ["file", "position", "reason"]


class SkippedRecords(generics.ListAPIView):
    """All records that the import with this job number left out."""

    queryset = SkippedRecord.objects.none()
    serializer_class = SkippedRecordSerializer
    permission_classes = [IsAdmin]

    def get_queryset(self) -> QuerySet[SkippedRecord]:
        job = get_object_or_404(control.finished_imports(), pk=self.kwargs["pk"])
        return control.skipped_records(job)


class CorpusViewSet(viewsets.ReadOnlyModelViewSet):
    """The corpora that you may see."""

    queryset = Corpus.objects.none()
    serializer_class = CorpusSerializer
    permission_classes = [AdminWrites]
    lookup_field = "name"
    lookup_value_regex = r"[^/\x00]+"

    def get_queryset(self) -> CorpusQuerySet:
        return Corpus.objects.visible_to(self.request.user).with_counts()

    @extend_schema(
        request={"multipart/form-data": CorpusUploadSerializer},
        responses={200: CorpusPreviewSerializer, 202: JobSerializer},
    )
    def create(self, request: Request) -> Response:
        """Uploads files and starts their import, or previews it."""
        upload = CorpusUploadSerializer(data=request.data)
        upload.is_valid(raise_exception=True)
        given = dict(upload.validated_data)
        columns = column_mapping(given.pop("columns"))
        if given.pop("preview"):
            found = control.preview(given["name"], given["files"], columns)
            return Response(CorpusPreviewSerializer(found).data)
        job = control.upload(request.user, columns=columns, **given)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    def partial_update(self, request: Request, name: str) -> Response:
        """Makes a corpus public or private."""
        corpus = self.get_object()
        change = CorpusSerializer(corpus, data=request.data, partial=True)
        change.is_valid(raise_exception=True)
        if "public" in change.validated_data:
            control.set_public(request.user, corpus, change.validated_data["public"])
        return Response(CorpusSerializer(corpus).data)

    @extend_schema(responses={202: JobSerializer})
    def destroy(self, request: Request, name: str) -> Response:
        """Starts deleting a corpus with its documents, annotations and index entries."""
        job = control.delete(request.user, self.get_object())
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
