"""Imports that stopped halfway, in the REST API."""

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import IsAdmin
from corpus.models import PartialImport
from corpus.services import partial_imports
from jobs.api import JobSerializer


class PartialImportSerializer(serializers.ModelSerializer):
    """An import of which a part is live."""

    corpus = serializers.CharField(source="corpus.name")
    job = serializers.IntegerField(source="job_number")
    documents = serializers.IntegerField(source="documents.count")

    class Meta:
        model = PartialImport
        fields = ["id", "corpus", "job", "documents"]


class SettlementSerializer(serializers.Serializer):
    """What to do about an incomplete import."""

    action = serializers.ChoiceField(["finish", "take_out", "keep"])


class PartialImportList(generics.ListAPIView):
    """The imports that make a corpus incomplete."""

    queryset = PartialImport.objects.select_related("corpus")
    serializer_class = PartialImportSerializer
    permission_classes = [IsAdmin]


class SettlePartialImport(generics.GenericAPIView):
    """Finishes an incomplete import, takes its documents out, or keeps them as they are."""

    queryset = PartialImport.objects.all()
    serializer_class = SettlementSerializer
    permission_classes = [IsAdmin]

    @extend_schema(responses={202: JobSerializer, 204: None})
    def post(self, request: Request, pk: int) -> Response:
        incomplete, asked = self.get_object(), SettlementSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        if asked.validated_data["action"] == "keep":
            partial_imports.keep(request.user, incomplete)
            return Response(status=status.HTTP_204_NO_CONTENT)
        finishes = asked.validated_data["action"] == "finish"
        job = (partial_imports.finish if finishes else partial_imports.take_out)(
            request.user, incomplete
        )
        job.refresh_from_db()
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
