"""What the address of a review queue asks for."""

from typing import Any

from django.http import HttpRequest
from rest_framework.serializers import Serializer


def filters_in(request: HttpRequest, serializer: type[Serializer]) -> dict[str, Any]:
    """Returns the validated parameters. An invalid value gives way to its default."""
    query = serializer(data=request.GET.dict())
    if not query.is_valid():
        sound = {name: value for name, value in request.GET.items() if name not in query.errors}
        query = serializer(data=sound)
        query.is_valid(raise_exception=True)
    return query.validated_data
