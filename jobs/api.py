"""Jobs in the API."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from jobs import services
from jobs.models import Job, State


class JobSerializer(serializers.ModelSerializer):
    """A job with its progress, which includes the update of annotations and index after it."""

    state = serializers.SerializerMethodField(
        help_text="queued, running, done, failed or cancelled; done means searchable too."
    )
    step = serializers.CharField(source="phase.step")
    percent = serializers.IntegerField(
        source="phase.percent", allow_null=True, help_text="Of the step; null if unknown."
    )
    error = serializers.CharField(source="phase.error")

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "title", "state", "step", "percent"),
            *("result", "error", "created_at", "finished_at"),
        ]

    def get_state(self, job: Job) -> str:
        waits_for_refresh = job.phase is not job and job.phase.unfinished
        return State.RUNNING.value if waits_for_refresh else job.phase.state


class JobViewSet(viewsets.ReadOnlyModelViewSet):
    """Your own jobs, newest first; an admin sees all."""

    queryset = Job.objects.none()
    serializer_class = JobSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[Job]:
        return services.jobs_of(self.request.user)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        services.cancel(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        services.retry(request.user, self.get_object())
        return self.retrieve(request)
