"""Uploads to corpora in the REST API."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import IsAdmin
from corpus.core.document_rows import column_mapping
from corpus.models import SkippedRecord
from corpus.services import uploads
from jobs.api import JobSerializer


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
        job = get_object_or_404(uploads.finished_imports(), pk=self.kwargs["pk"])
        return uploads.skipped_records(job)


class UploadMixin:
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
            found = uploads.preview(given["name"], given["files"], columns)
            return Response(CorpusPreviewSerializer(found).data)
        job = uploads.upload(request.user, columns=columns, **given)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
