"""Gold sets and labelling in the REST API."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import IsResearcher
from evaluation.api.gold_serializers import (
    CheckedGoldSetSerializer,
    DisputedOccurrenceSerializer,
    GoldSetSerializer,
    GoldTextsUploadSerializer,
    GoldTopicsUploadSerializer,
    LabellingSerializer,
    OccurrenceSerializer,
    SampleSerializer,
    SenseLabelSerializer,
    TermProgressSerializer,
)
from evaluation.models import GoldSet, Labelling, Occurrence
from evaluation.services.gold import adjudication, gold_sets, labellings
from jobs.api import JobSerializer

_JSON_LINES = "application/jsonl"


def _accepted(form: type[serializers.Serializer], request: Request, partial: bool = False) -> dict:
    given = form(data=request.data, context={"request": request}, partial=partial)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def _created(gold_set: GoldSet) -> Response:
    return Response(CheckedGoldSetSerializer(gold_set).data, status.HTTP_201_CREATED)


class GoldSetViewSet(viewsets.ReadOnlyModelViewSet):
    """The gold sets that you may see."""

    queryset = GoldSet.objects.none()
    permission_classes = [IsResearcher]
    lookup_value_regex = "[0-9]+"

    def get_queryset(self) -> QuerySet[GoldSet]:
        return GoldSet.objects.visible_to(self.request.user)

    def get_serializer_class(self) -> type[GoldSetSerializer]:
        return CheckedGoldSetSerializer if self.action == "retrieve" else GoldSetSerializer

    @extend_schema(
        request={"multipart/form-data": GoldTextsUploadSerializer},
        responses={201: CheckedGoldSetSerializer},
    )
    def create(self, request: Request) -> Response:
        """Uploads annotated texts or sense instances."""
        upload = _accepted(GoldTextsUploadSerializer, request)
        return _created(gold_sets.upload_texts(request.user, **upload))

    @extend_schema(
        request={"multipart/form-data": GoldTopicsUploadSerializer},
        responses={201: CheckedGoldSetSerializer},
    )
    @action(detail=False, methods=["post"])
    def topics(self, request: Request) -> Response:
        """Uploads topics and their judgements."""
        upload = _accepted(GoldTopicsUploadSerializer, request)
        return _created(gold_sets.upload_topics(request.user, **upload))

    def partial_update(self, request: Request, pk: str) -> Response:
        """States a set's origin and credit."""
        gold_set = self.get_object()
        gold_sets.state_origin(
            request.user, gold_set, **_accepted(GoldSetSerializer, request, True)
        )
        return Response(GoldSetSerializer(gold_set).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """For whoever added the set, and for admins."""
        gold_sets.delete(request.user, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={(200, _JSON_LINES): OpenApiTypes.STR})
    @action(detail=True)
    def content(self, request: Request, pk: str) -> HttpResponse:
        """A line for each text or instance, or one line with all topics and judgements."""
        gold_set = self.get_object()
        name = "".join(filter(str.isprintable, gold_set.name))
        return HttpResponse(
            gold_sets.as_json_lines(gold_set),
            f"{_JSON_LINES}; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, f"{name}.jsonl")},
        )


class LabellingViewSet(viewsets.ReadOnlyModelViewSet):
    """Samples of ambiguous terms that several people label."""

    queryset = Labelling.objects.none()
    serializer_class = LabellingSerializer
    permission_classes = [IsResearcher]
    lookup_value_regex = "[0-9]+"

    def get_queryset(self) -> QuerySet[Labelling]:
        return Labelling.objects.visible_to(self.request.user).select_related("corpus")

    @extend_schema(request=SampleSerializer, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Starts sampling. The job's result names the labelling."""
        job = labellings.start(request.user, **_accepted(SampleSerializer, request))
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    def destroy(self, request: Request, pk: str) -> Response:
        """For whoever started it, and for admins. Its gold set stays."""
        gold_sets.delete(request.user, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=TermProgressSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def terms(self, request: Request, pk: str) -> Response:
        """Your progress and the agreement, for each term."""
        terms = labellings.progress_by_term(request.user, self.get_object())
        return Response(TermProgressSerializer(terms, many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("unlabelled", bool)], responses=OccurrenceSerializer(many=True)
    )
    @action(detail=True)
    def occurrences(self, request: Request, pk: str) -> Response:
        """The sample, with your own choices only."""
        only_left = request.query_params.get("unlabelled") in serializers.BooleanField.TRUE_VALUES
        listing = labellings.unlabelled if only_left else labellings.occurrences_for
        page = self.paginate_queryset(listing(request.user, self.get_object()))
        return self.get_paginated_response(OccurrenceSerializer(page, many=True).data)

    @extend_schema(request=SenseLabelSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def labels(self, request: Request, pk: str) -> Response:
        """Gives or changes your label for one occurrence."""
        labellings.choose(request.user, *self._choice(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def adjudication(self, request: Request, pk: str) -> Response:
        """Ends blind labelling for good. For whoever started it, and for admins."""
        adjudication.begin(request.user, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=DisputedOccurrenceSerializer(many=True))
    @action(detail=True)
    def disputes(self, request: Request, pk: str) -> Response:
        """The occurrences on which people differ; none while labelling is blind."""
        disputed: Any = [one.occurrence for one in adjudication.disputes(self.get_object())]
        page = self.paginate_queryset(disputed)
        return self.get_paginated_response(DisputedOccurrenceSerializer(page, many=True).data)

    @extend_schema(request=SenseLabelSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def settlements(self, request: Request, pk: str) -> Response:
        """Settles an occurrence on which you and others differ."""
        adjudication.settle(request.user, *self._choice(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _choice(self, request: Request) -> tuple[Occurrence, str]:
        occurrences, label = self.get_object().occurrences, _accepted(SenseLabelSerializer, request)
        return get_object_or_404(occurrences, pk=label["occurrence"]), label["choice"]

    @extend_schema(request=None, responses={201: CheckedGoldSetSerializer})
    @action(detail=True, methods=["post"], url_path="gold-set")
    def gold_set(self, request: Request, pk: str) -> Response:
        """Closes the labelling and makes a gold set of the agreed and the settled occurrences."""
        return _created(labellings.make_gold_set(request.user, self.get_object()))
