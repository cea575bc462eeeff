"""Model fields that store messages, and load them in the language of whoever reads the row."""

import json
from typing import Any

from django.db import models
from django.db.models.functions import Concat, Left, StrIndex

from linguistics.messages import Message, pack, unpack

# Parts the English text, which the database can search, from what it was made of.
_UNIT_SEPARATOR = "\x1f"


class MessageField(models.TextField):
    """Holds a message or plain text."""

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value.english if isinstance(value, Message) else value)
        # Text from a user's file must not pass for a packed message.
        text = text and text.replace(_UNIT_SEPARATOR, " ")
        if isinstance(value, Message):
            return text + _UNIT_SEPARATOR + json.dumps(pack(value))
        return text

    def from_db_value(self, value: str | None, *_source: Any) -> str | None:
        packed = (value or "").partition(_UNIT_SEPARATOR)[2]
        return json.loads(packed, object_hook=unpack) if packed.startswith('{"$') else value


def english_text(field: str) -> models.Func:
    """Selects only the English text of a `MessageField`, so that the database can search it."""
    text, separator = models.TextField(), models.Value(_UNIT_SEPARATOR)
    end = StrIndex(Concat(field, separator, output_field=text), separator)
    return Left(field, end, output_field=text)


class MessagesJSONField(models.JSONField):
    """Holds JSON data in which any string may be a message."""

    def get_prep_value(self, value: Any) -> Any:
        return pack(super().get_prep_value(value))

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if isinstance(value, str) and value.startswith(("{", "[")):
            return json.loads(value, object_hook=unpack)
        return super().from_db_value(value, expression, connection)
