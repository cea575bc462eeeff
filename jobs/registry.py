"""The kinds of job, declared in each app's tasks module."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.utils.module_loading import autodiscover_modules

from accounts.roles import Role
from jobs.models import Job

Handler = Callable[..., dict[str, Any]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class JobKind:
    """A handler, with how its jobs are run. `job` explains the fields."""

    handler: Handler
    lane: str
    refreshes: bool
    on_stop: Callable[[Job], dict[str, Any]] | None
    role: Role


_KINDS: dict[str, JobKind] = {}


def job(
    name: str,
    lane: str = "",
    refreshes: bool = True,
    on_stop: Callable[[Job], dict[str, Any]] | None = None,
    role: Role = Role.ADMIN,
) -> Callable[[H], H]:
    """Declares a handler. `refreshes` says that annotations and index may be stale after it.

    `on_stop` gives the result of a job that was cancelled or failed, such as what it left behind.
    It is called once the handler has ended, and also if that never began. `role` is what a person
    needs to start the job again.
    """

    def register(handler: H) -> H:
        _KINDS[name] = JobKind(handler, lane, refreshes, on_stop, role)
        return handler

    return register


@cache
def _discover() -> None:
    autodiscover_modules("tasks")


def kind_named(name: str) -> JobKind:
    """Looks up a kind of job, after importing every app's tasks module once."""
    _discover()
    return _KINDS[name]
