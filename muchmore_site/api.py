"""A corpus's grants in the REST API."""

from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import AccessGroup
from accounts.roles import IsAdmin
from corpus.models import Corpus
from muchmore_site.services.grants import grant, granted_groups


class GrantsSerializer(serializers.Serializer):
    """The ids of the groups that may read a corpus."""

    groups = serializers.PrimaryKeyRelatedField(queryset=AccessGroup.objects.all(), many=True)


class GrantsView(generics.GenericAPIView):
    """The groups whose members may read a private corpus."""

    queryset = Corpus.objects.all()
    serializer_class = GrantsSerializer
    permission_classes = [IsAdmin]
    lookup_field = "name"

    def get(self, request: Request, name: str) -> Response:
        return Response({"groups": granted_groups(self.get_object())})

    def put(self, request: Request, name: str) -> Response:
        corpus, wanted = self.get_object(), GrantsSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        grant(request.user, corpus, wanted.validated_data["groups"])
        return self.get(request, name)
