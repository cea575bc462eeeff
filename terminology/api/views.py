"""Concepts, imported files and local terms in the API."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from accounts.roles import IsAdmin
from corpus.core.language_codes import language_code
from jobs.api import JobSerializer
from jobs.core.errors import UserError
from terminology.api import serializers
from terminology.models import BlockedTerm, LocalTerm
from terminology.services import concepts, local_terms, releases, rollbacks


class ConceptList(generics.GenericAPIView):
    """Looks concepts up by id or by the beginning of a term."""

    serializer_class = serializers.ConceptSummarySerializer

    @extend_schema(
        operation_id="concepts_list",
        parameters=[serializers.LookUpSerializer],
        responses=serializers.ConceptSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Concepts by id or name, best first; without `q`, all of them."""
        query = valid(serializers.LookUpSerializer(data=request.query_params))
        found: Any = concepts.look_up(query["q"], asked_language(query))
        page = self.get_serializer(self.paginate_queryset(found), many=True)
        return self.get_paginated_response(page.data)


class ConceptDetail(APIView):
    """Describes one concept, also under an id that has joined it."""

    @extend_schema(
        parameters=[serializers.ConceptQuerySerializer], responses=serializers.ConceptSerializer
    )
    def get(self, request: Request, id: str) -> Response:
        """A concept with its terms, their origin, and its neighbours."""
        query = valid(serializers.ConceptQuerySerializer(data=request.query_params))
        concept = concepts.describe(id, asked_language(query))
        if concept is None:
            raise NotFound(_("No concept has this id."))
        return Response(serializers.ConceptSerializer(concept).data)


class ReleaseViewSet(viewsets.ReadOnlyModelViewSet):
    """Imported terminology and co-indexing files."""

    queryset = releases.listed()
    serializer_class = serializers.ReleaseSerializer
    permission_classes = [IsAdmin]
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.ReleaseUploadSerializer, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Starts a job that imports the uploaded files."""
        upload = valid(serializers.ReleaseUploadSerializer(data=request.data))
        job = releases.queue_import(request.user, **upload)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=True, methods=["post"], url_path="roll-back")
    def roll_back(self, request: Request, pk: str) -> Response:
        """Starts a job that takes the file out of use; the one that it superseded returns."""
        job = rollbacks.queue(request.user, self.get_object())
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


class TermChangeViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet,
):
    """Lists, adds and removes terms. Only admins may."""

    permission_classes = [IsAdmin]

    def perform_destroy(self, instance: LocalTerm | BlockedTerm) -> None:
        local_terms.remove(self.request.user, instance)


class LocalTermViewSet(TermChangeViewSet):
    """Synonyms and abbreviations on top of the imported terminology."""

    queryset = LocalTerm.objects.select_related("user")
    serializer_class = serializers.LocalTermSerializer

    def perform_create(self, serializer: BaseSerializer) -> None:
        serializer.instance = local_terms.add_term(self.request.user, **serializer.validated_data)


class BlockedTermViewSet(TermChangeViewSet):
    """Terms that annotation and search do not take for a concept."""

    queryset = BlockedTerm.objects.select_related("user")
    serializer_class = serializers.BlockedTermSerializer

    def perform_create(self, serializer: BaseSerializer) -> None:
        serializer.instance = local_terms.block_term(self.request.user, **serializer.validated_data)


def valid(serializer: BaseSerializer) -> dict[str, Any]:
    """Returns the checked values, or answers 400."""
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def asked_language(query: dict[str, Any]) -> str:
    """The language that the request names, or else the reader's."""
    lang = language_code(query.get("lang") or get_language() or "en")
    if lang is None:
        raise UserError(_("lang is not a language; use a code such as de or en."))
    return lang
