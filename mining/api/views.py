"""The review queue in the API."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.roles import IsCurator
from jobs.api import JobSerializer
from mining.api import serializers
from mining.models import Proposal, ProposalQuerySet
from mining.services import decisions, exports, proposals, review_queue, runs


class ProposalViewSet(viewsets.GenericViewSet):
    """Mined terms, and curators' decisions on them."""

    queryset = Proposal.objects.none()
    serializer_class = serializers.ProposalSerializer
    permission_classes = [IsCurator]

    def get_queryset(self) -> ProposalQuerySet:
        return Proposal.objects.visible_to(self.request.user)

    @extend_schema(parameters=[serializers.QueueQuerySerializer])
    def list(self, request: Request) -> Response:
        """Open proposals best and most frequent first, or decided ones latest first."""
        query = _valid(serializers.QueueQuerySerializer, request.query_params)
        found = review_queue.proposals(request.user, query["lang"], query["tab"], query["q"])
        entries = review_queue.entries(request.user, self.paginate_queryset(found) or [])
        return self.get_paginated_response(self.get_serializer(entries, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        """One proposal with its examples."""
        [entry] = review_queue.entries(request.user, [self.get_object()])
        return Response(self.get_serializer(entry).data)

    @extend_schema(request=serializers.TermCorrectionSerializer)
    @action(detail=True, methods=["post"])
    def correct(self, request: Request, pk: str) -> Response:
        """Accepts the proposal in other words, or for another concept."""
        correction = _valid(serializers.TermCorrectionSerializer, request.data)
        decisions.correct(request.user, self.get_object().pk, **correction)
        return self.retrieve(request, pk)

    @extend_schema(
        request=serializers.DecisionSerializer, responses=serializers.DecidedProposalsSerializer
    )
    @action(detail=False, methods=["post"])
    def decide(self, request: Request) -> Response:
        """Proposals that the action does not apply to, or that have changed, are left alone."""
        given = _valid(serializers.DecisionSerializer, request.data)
        rows = decisions.decide(request.user, **given)
        changed = [row.pk for row in rows]
        unchanged = decisions.why_left(request.user, {*given["ids"]} - {*changed})
        decision = rows[0].decision_id if rows else None
        return Response({"changed": changed, "decision": decision, "unchanged": unchanged})

    @extend_schema(
        request=serializers.UndoSerializer, responses=serializers.ChangedProposalsSerializer
    )
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Takes back a decision of yours. Name it, and a repeated request undoes no second one."""
        number = _valid(serializers.UndoSerializer, request.data)["decision"]
        return Response({"changed": [row.pk for row in decisions.undo(request.user, number)]})

    @extend_schema(
        request=serializers.AcceptPassingSerializer, responses=serializers.AcceptedCountSerializer
    )
    @action(detail=False, methods=["post"], url_path="accept-passing")
    def accept_passing(self, request: Request) -> Response:
        """Accepts all open proposals that pass the filter."""
        given = _valid(serializers.AcceptPassingSerializer, request.data)
        accepted = proposals.accept_passing(user=request.user, **given)
        decision = decisions.last_decision(request.user) if accepted else None
        return Response({"accepted": accepted, "decision": decision})

    @extend_schema(
        parameters=[serializers.MinedLanguageSerializer], responses=serializers.OfferSerializer
    )
    @accept_passing.mapping.get
    def offer(self, request: Request) -> Response:
        """How many proposals a POST would accept."""
        lang = _valid(serializers.MinedLanguageSerializer, request.query_params)["lang"]
        return Response(
            serializers.OfferSerializer(proposals.passing_summary(lang, request.user)).data
        )

    @extend_schema(request=serializers.MiningRunSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"])
    def mine(self, request: Request) -> Response:
        """Starts a run, which replaces the open proposals of its language."""
        run = _valid(serializers.MiningRunSerializer, request.data)
        job = runs.start_mining(request.user, **run)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    @extend_schema(
        parameters=[serializers.ExportQuerySerializer],
        responses={(200, media): OpenApiTypes.BINARY for _, media in exports.EXPORTS.values()},
    )
    @action(detail=False)
    def export(self, request: Request) -> HttpResponse:
        """The accepted terms, as a term table or as TBX."""
        query = _valid(serializers.ExportQuerySerializer, request.query_params)
        return exports.download(request.user, **query)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may well ask for an export by its media type, which no renderer has.
        return super().perform_content_negotiation(request, force or self.action == "export")


def _valid(kind: type[Serializer], data: Any) -> dict[str, Any]:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
