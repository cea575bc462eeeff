"""Evaluation runs and their results in the API."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.roles import IsResearcher
from evaluation.api import serializers
from evaluation.models import EvaluationRun, Result
from evaluation.reports import exports
from evaluation.reports.cases import CaseLookup
from evaluation.services import comparisons, runs
from jobs.api import JobSerializer

_FILES = {format: (200, media.partition(";")[0]) for format, media in exports.MEDIA.items()}


class _ResearchersViewSet(viewsets.GenericViewSet):
    permission_classes = [IsResearcher]
    lookup_value_regex = "[0-9]{1,18}"

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may well ask for a file by its media type, which no renderer has.
        force = force or self.action in ("export", "trec")
        return super().perform_content_negotiation(request, force)


class RunViewSet(mixins.ListModelMixin, _ResearchersViewSet):
    """Finished evaluations, newest first."""

    queryset = EvaluationRun.objects.all()
    serializer_class = serializers.EvaluationRunSerializer

    @extend_schema(request=serializers.EvaluationStartSerializer, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Starts a job that stores one run for each kind; without `kinds`, for all."""
        wanted = _valid(serializers.EvaluationStartSerializer, request.data)
        job = runs.start(request.user, **wanted)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=serializers.FullRunSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """A run with those of its results that you may see."""
        return Response(exports.as_json(runs.RunView(self.get_object(), request.user)))

    @extend_schema(
        parameters=[serializers.RunExportSerializer],
        responses={_FILES[format]: OpenApiTypes.BINARY for format in ("csv", "json", "tex", "svg")},
    )
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The run's figures, its tables or one of its charts as a file."""
        query = _valid(serializers.RunExportSerializer, request.query_params)
        return exports.download(runs.RunView(self.get_object(), request.user), **query)


class ResultViewSet(_ResearchersViewSet):
    """The errors, paired tests and TREC run of one system on one data set."""

    queryset = Result.objects.none()
    serializer_class = serializers.CaseSerializer

    def get_object(self) -> Result:
        return runs.find_result(self.request.user, int(self.kwargs["pk"]))[1]

    @extend_schema(
        parameters=[serializers.CaseQuerySerializer],
        responses=serializers.CaseSerializer(many=True),
    )
    @action(detail=True)
    def cases(self, request: Request, pk: str) -> Response:
        """The errors in context; for a corpus, its most frequent ambiguous terms."""
        lookup = CaseLookup(self.get_object(), request.user)
        cases: Any = lookup.select(**_valid(serializers.CaseQuerySerializer, request.query_params))
        shown = lookup.show(self.paginate_queryset(cases) or [])
        return self.get_paginated_response(self.get_serializer(shown, many=True).data)

    @extend_schema(
        parameters=[serializers.RivalSerializer], responses=serializers.PairedTestSerializer
    )
    @action(detail=True)
    def compare(self, request: Request, pk: str) -> Response:
        """A paired test against another result on the same data."""
        against = _valid(serializers.RivalSerializer, request.query_params)["against"]
        rival = runs.find_result(request.user, against)[1]
        comparison = asdict(comparisons.compare(self.get_object(), rival))
        # The kind only serves to name the measures on a page.
        del comparison["kind"]
        return Response(comparison)

    @extend_schema(responses={_FILES["trec"]: OpenApiTypes.BINARY})
    @action(detail=True)
    def trec(self, request: Request, pk: str) -> HttpResponse:
        """The TREC run on which a retrieval result was measured."""
        return exports.download_trec_run(self.get_object())


def _valid(kind: type[Serializer], data: Any) -> dict[str, Any]:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
