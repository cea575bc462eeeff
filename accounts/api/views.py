"""Users, groups, tokens and the audit trail in the REST API."""

from typing import cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.serializers import (
    AuditEntrySerializer,
    GroupSerializer,
    NewTokenSerializer,
    TokenSerializer,
    UserSerializer,
)
from accounts.models import AccessGroup, ApiToken, AuditEntry
from accounts.roles import IsAdmin
from accounts.services import audit, tokens, users

_NO_PUT = ["get", "post", "patch", "delete", "head", "options"]


class UserViewSet(mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet):
    """Accounts. They are deactivated, never deleted, so that their work keeps its author."""

    queryset = users.users()
    serializer_class = UserSerializer
    permission_classes = [IsAdmin]
    http_method_names = _NO_PUT

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def unlock(self, request: Request, pk: str) -> Response:
        """Lifts the lock-out that follows wrong passwords."""
        users.unlock(request.user, self.get_object())
        return self.retrieve(request)


class GroupViewSet(viewsets.ModelViewSet):
    """The groups to which private corpora can be granted."""

    queryset = AccessGroup.objects.prefetch_related("user_set")
    serializer_class = GroupSerializer
    permission_classes = [IsAdmin]
    http_method_names = _NO_PUT

    def perform_destroy(self, instance: AccessGroup) -> None:
        users.delete_group(self.request.user, instance)


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """Your API tokens; an admin sees and can revoke everyone's."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[ApiToken]:
        return tokens.revocable_by(self.request.user)

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Needs a password or a session, so that a leaked token cannot outlive its revocation."""
        if isinstance(request.auth, ApiToken):
            self.permission_denied(request, "A token cannot create tokens.")
        wanted = TokenSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        token, secret = tokens.issue(cast(User, request.user), wanted.validated_data["name"])
        return Response({**TokenSerializer(token).data, "token": secret}, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: ApiToken) -> None:
        tokens.revoke(self.request.user, instance)


@extend_schema(parameters=[OpenApiParameter("q", description="Words that an entry must hold.")])
class AuditViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Who changed what, newest first. An empty user name means the command line."""

    serializer_class = AuditEntrySerializer
    permission_classes = [IsAdmin]

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return audit.entries(self.request.query_params.get("q", ""))
