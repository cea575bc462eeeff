"""Text for people that can be stored, and read later in another language.

A job's error is written by a worker and read by admins in German or English. So a message keeps its
template and values beside its text, and is worded again when it is loaded.
"""

import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any

_TEMPLATES = "$message"


@dataclass(frozen=True)
class Catalogue:
    """The reader's language: its translations, and how it writes the separators of 1,234.5."""

    gettext: Callable[[str], str] = NullTranslations().gettext
    ngettext: Callable[[str, str, int], str] = NullTranslations().ngettext
    separators: Callable[[], str] = lambda: ",."


ENGLISH = Catalogue()
_catalogue = ENGLISH


def use_catalogue(catalogue: Catalogue) -> None:
    """Sets how messages are translated. Until then, as in a notebook, they are English."""
    global _catalogue
    _catalogue = catalogue


class Message(str):
    """A string in the reader's language that remembers what it was made from.

    String operations give a plain `str`, so combine messages as values of another, or by `joined`.
    """

    templates: tuple[str, ...]
    values: dict[str, Any]

    def __new__(cls, templates: tuple[str, ...], values: dict[str, Any]) -> "Message":
        """Words the templates with the values in the current reader's language."""
        worded = super().__new__(cls, _worded(templates, values, _catalogue))
        worded.templates, worded.values = templates, values
        return worded

    def __str__(self) -> str:
        # `str(error)` thus keeps the message that the error was raised with.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.templates, self.values)

    @property
    def english(self) -> str:
        """The text in English, whoever is reading."""
        return _worded(self.templates, self.values, ENGLISH)


def message(template: str, /, **values: object) -> Message:
    """`message("{name} has {size:,} rows.", name=name, size=size)`; the template is translated."""
    return Message((template,), _storable(values))


def counted(singular: str, plural: str, /, count: int, **values: object) -> Message:
    """A message whose template depends on `count`, which is one of its values."""
    return Message((singular, plural), _storable({"count": count, **values}))


def joined(separator: str, parts: Iterable[object]) -> Message:
    """`separator.join(parts)`, with the parts that are messages kept translatable."""
    return Message((), {"separator": separator, "parts": [_value(part) for part in parts]})


def pack(value: Any) -> Any:
    """Replaces the messages in JSON data by objects, which `unpack` turns back."""
    if isinstance(value, Message):
        return {_TEMPLATES: value.templates, "values": pack(value.values)}
    if isinstance(value, dict):
        return {name: pack(each) for name, each in value.items()}
    # The test spares a batch's long lists of words and numbers the walk.
    if isinstance(value, list | tuple) and not {str, int, float}.issuperset(map(type, value)):
        return [pack(each) for each in value]
    return value


def unpack(data: dict[str, Any]) -> Any:
    """The `object_hook` with which `json.loads` words packed messages again."""
    return Message(tuple(data[_TEMPLATES]), data["values"]) if _TEMPLATES in data else data


def _storable(values: dict[str, object]) -> dict[str, Any]:
    return {name: _value(value) for name, value in values.items()}


def _value(value: object) -> object:
    return value if isinstance(value, Message | int | float) else str(value)


def _worded(templates: tuple[str, ...], values: dict[str, Any], catalogue: Catalogue) -> str:
    formatter = _Formatter(catalogue)
    match templates:
        case (template,):
            return formatter.vformat(catalogue.gettext(template), (), values)
        case (singular, plural):
            template = catalogue.ngettext(singular, plural, values["count"])
            return formatter.vformat(template, (), values)
    return values["separator"].join(formatter.format_field(part, "") for part in values["parts"])


class _Formatter(string.Formatter):
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            value = _worded(value.templates, value.values, self._catalogue)
        text = format(value, format_spec)
        if isinstance(value, str):
            return text
        return text.translate(str.maketrans(",.", self._catalogue.separators()))
