"""The kinds of job, declared in each app's tasks module."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.utils.module_loading import autodiscover_modules

Handler = Callable[..., dict[str, Any]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Kind:
    handler: Handler
    lane: str
    refreshes: bool


_KINDS: dict[str, Kind] = {}


def job(name: str, lane: str = "", refreshes: bool = True) -> Callable[[H], H]:
    """Declares a handler. `refreshes` says that annotations and index may be stale after it."""

    def register(handler: H) -> H:
        _KINDS[name] = Kind(handler, lane, refreshes)
        return handler

    return register


@cache
def _discover() -> None:
    autodiscover_modules("tasks")


def kind_named(name: str) -> Kind:
    _discover()
    return _KINDS[name]
