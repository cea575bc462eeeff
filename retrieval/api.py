"""Search over the REST API."""

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from corpus.models import Corpus
from retrieval.chips import chips
from retrieval.core.engine import IndexUnavailable
from retrieval.searching import Search, searchable
from retrieval.serializers import (
    SearchParametersSerializer,
    SearchProblemSerializer,
    SearchResultsSerializer,
)

RETRY = {"Retry-After": "5"}


class SearchView(APIView):
    @extend_schema(
        operation_id="search",
        parameters=[SearchParametersSerializer],
        responses={
            200: SearchResultsSerializer,
            400: OpenApiResponse({"type": "object"}, "A parameter is wrong."),
            503: OpenApiResponse(SearchProblemSerializer, "The index is being built."),
        },
    )
    def get(self, request: Request) -> Response:
        """Finds documents in any language. Full matches come first, then partial ones."""
        parameters = SearchParametersSerializer(data=request.query_params)
        parameters.is_valid(raise_exception=True)
        asked = parameters.validated_data
        corpora = searchable(Corpus.objects.visible_to(request.user), asked["corpus"])
        try:
            search = Search(asked["q"], corpora, asked["lang"])
        except IndexUnavailable:
            problem = {"detail": "The index is being built. Try again in a moment."}
            return Response(problem, status.HTTP_503_SERVICE_UNAVAILABLE, headers=RETRY)
        page, size = asked["page"], asked["page_size"]
        url = request.build_absolute_uri()
        answer = {
            "count": search.results.full_count,
            "partial_count": search.results.partial_count,
            "next": replace_query_param(url, "page", page + 1)
            if page * size < len(search)
            else None,
            "previous": replace_query_param(url, "page", page - 1) if page > 1 else None,
            "query": {"reading": search.reading, "chips": chips(search.reading, search.thesaurus)},
            "results": search[(page - 1) * size : page * size],
        }
        return Response(SearchResultsSerializer(answer).data)
