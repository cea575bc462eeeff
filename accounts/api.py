"""Users, groups, tokens and the audit trail in the REST API."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import AccessGroup, ApiToken, AuditEntry
from accounts.roles import IsAdmin, Role
from accounts.services import audit, tokens, users

_NO_PUT = ["get", "post", "patch", "delete", "head", "options"]


class _Saving(serializers.Serializer):
    def _apply(self, change: Callable[..., Any], *subject: Any, **values: Any) -> Any:
        try:
            return change(self.context["request"].user, *subject, **values)
        except ValidationError as refusal:
            raise serializers.ValidationError({"detail": " ".join(refusal.messages)}) from None


class UserSerializer(_Saving):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(max_length=150, help_text="Cannot be changed.")
    password = serializers.CharField(write_only=True, trim_whitespace=False)
    roles = serializers.ListField(
        child=serializers.ChoiceField([role.value for role in Role]), required=False
    )
    groups = serializers.ListField(
        child=serializers.PrimaryKeyRelatedField(queryset=AccessGroup.objects.all()),
        required=False,
    )
    # A form that leaves a boolean out would otherwise mean "false".
    active = serializers.BooleanField(default=True)
    revoke_tokens = serializers.BooleanField(
        write_only=True, required=False, help_text="Revokes all of the user's API tokens."
    )
    locked = serializers.BooleanField(read_only=True, help_text="After wrong passwords.")
    last_login = serializers.DateTimeField(read_only=True, allow_null=True)

    @cached_property
    def _locked_names(self) -> set[str]:
        return users.locked_names()

    def to_representation(self, instance: User) -> dict[str, Any]:
        return super().to_representation(
            {
                "id": instance.pk,
                "username": instance.username,
                "roles": users.roles_of(instance),
                "groups": users.groups_of(instance),
                "active": instance.is_active,
                "locked": instance.username in self._locked_names,
                "last_login": instance.last_login,
            }
        )

    def create(self, validated_data: dict[str, Any]) -> User:
        validated_data.pop("revoke_tokens", None)
        return self._apply(users.create_user, **validated_data)

    def update(self, instance: User, validated_data: dict[str, Any]) -> User:
        if validated_data.pop("username", instance.username) != instance.username:
            raise serializers.ValidationError({"username": ["A user cannot be renamed."]})
        return self._apply(users.change_user, instance, **validated_data)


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


class GroupSerializer(_Saving):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=users.GROUP_NAME_CHARACTERS)
    members = serializers.ListField(
        child=serializers.PrimaryKeyRelatedField(queryset=User.objects.all()), required=False
    )

    def to_representation(self, instance: AccessGroup) -> dict[str, Any]:
        members = sorted(user.pk for user in instance.user_set.all())
        return {"id": instance.pk, "name": str(instance), "members": members}

    def create(self, validated_data: dict[str, Any]) -> AccessGroup:
        return self.update(AccessGroup(), validated_data)

    def update(self, instance: AccessGroup, validated_data: dict[str, Any]) -> AccessGroup:
        return self._apply(users.save_group, instance, **validated_data)


class GroupViewSet(viewsets.ModelViewSet):
    """The groups to which private corpora can be granted."""

    queryset = AccessGroup.objects.prefetch_related("user_set")
    serializer_class = GroupSerializer
    permission_classes = [IsAdmin]
    http_method_names = _NO_PUT

    def perform_destroy(self, instance: AccessGroup) -> None:
        users.delete_group(self.request.user, instance)


class TokenSerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = ApiToken
        fields = ["id", "name", "user", "created_at", "last_used_on"]
        read_only_fields = ["last_used_on"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only in this reply.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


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


class AuditEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = AuditEntry
        fields = ["id", "at", "username", "action", "subject"]


@extend_schema(parameters=[OpenApiParameter("q", description="Words that an entry must hold.")])
class AuditViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Who changed what, newest first. An empty user name means the command line."""

    serializer_class = AuditEntrySerializer
    permission_classes = [IsAdmin]

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return audit.entries(self.request.query_params.get("q", ""))
