"""How users, groups, tokens and audit entries appear in the REST API."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from rest_framework import serializers

from accounts.models import AccessGroup, ApiToken, AuditEntry
from accounts.roles import Role
from accounts.services import users


class _Saving(serializers.Serializer):
    def _apply(self, change: Callable[..., Any], *subject: Any, **values: Any) -> Any:
        try:
            return change(self.context["request"].user, *subject, **values)
        except ValidationError as refusal:
            raise serializers.ValidationError({"detail": " ".join(refusal.messages)}) from None


class UserSerializer(_Saving):
    """An account with its roles and groups."""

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


class GroupSerializer(_Saving):
    """An access group with the ids of its members."""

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


class TokenSerializer(serializers.ModelSerializer):
    """An API token, without its secret."""

    user = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = ApiToken
        fields = ["id", "name", "user", "created_at", "last_used_on"]
        read_only_fields = ["last_used_on"]


class NewTokenSerializer(TokenSerializer):
    """A token that was just made, with its secret."""

    token = serializers.CharField(read_only=True, help_text="Shown only in this reply.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class AuditEntrySerializer(serializers.ModelSerializer):
    """One change that a person made."""

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "username", "action", "subject"]
