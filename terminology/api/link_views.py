"""The review of links in the API."""

from typing import Any

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import IsCurator
from terminology.api import link_serializers
from terminology.api.serializers import ConceptQuerySerializer
from terminology.api.views import asked_language, valid
from terminology.services import link_review, links


class LinkViewSet(viewsets.GenericViewSet):
    """Links from other vocabularies to MeSH, and curators' decisions on them."""

    serializer_class = link_serializers.ReviewEntrySerializer
    permission_classes = [IsCurator]
    lookup_field = "key"
    lookup_value_regex = "[0-9a-f]+"

    @extend_schema(parameters=[link_serializers.LinkQuerySerializer])
    def list(self, request: Request) -> Response:
        """The links in one state: the most confident first, or decided ones latest first."""
        query = valid(link_serializers.LinkQuerySerializer(data=request.query_params))
        found: Any = links.listed(
            query["state"], type=query["type"], text=query["q"], vocabulary=query["vocabulary"]
        )
        entries = link_review.entries(self.paginate_queryset(found) or [], asked_language(query))
        return self.get_paginated_response(self.get_serializer(entries, many=True).data)

    @extend_schema(parameters=[ConceptQuerySerializer, OpenApiParameter("key", str, "path")])
    def retrieve(self, request: Request, key: str) -> Response:
        """One link, in whichever state."""
        query = valid(ConceptQuerySerializer(data=request.query_params))
        if (link := links.get(key)) is None:
            raise NotFound(_("No link has this key."))
        [entry] = link_review.entries([link], asked_language(query))
        return Response(self.get_serializer(entry).data)

    @extend_schema(
        request=link_serializers.LinkDecisionSerializer,
        responses=link_serializers.LinkOutcomeSerializer,
    )
    @action(detail=False, methods=["post"])
    def decide(self, request: Request) -> Response:
        """Accepts or rejects links, or reopens them, which leaves them to their confidence."""
        given = valid(link_serializers.LinkDecisionSerializer(data=request.data))
        outcome = link_review.decide(request.user, **given)
        return Response(link_serializers.LinkOutcomeSerializer(outcome).data)

    @extend_schema(responses={(200, link_review.SSSOM_MEDIA): OpenApiTypes.BINARY})
    @action(detail=False)
    def export(self, request: Request) -> StreamingHttpResponse:
        """The links in use, as SSSOM."""
        return link_review.download()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may well ask for the export by its media type, which no renderer has.
        return super().perform_content_negotiation(request, force or self.action == "export")
