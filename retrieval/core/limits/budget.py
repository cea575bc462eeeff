"""How much searching one request may do. Commands and jobs have no budget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from jobs.core.errors import UserError
from linguistics.messages import message

# After this many seconds, what is costly and can be done without is left out.
PLAIN_AFTER = 1


class OverBudget(UserError):
    """The request has searched for as long as it may."""


class Budget:
    """The seconds that a request may search, and those that it has spent.

    Only steps that grow with query and documents count, not a dictionary's first loading. `begin`
    is called before the first step. It may wait or refuse, and returns the seconds allowed.
    """

    def __init__(self, begin: Callable[[], int]) -> None:
        self.begin = begin
        self.allowed: int | None = None
        self.spent = 0.0


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def limited_by(budget: Budget) -> Iterator[None]:
    """Charges the steps inside to this budget."""
    token = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def step(essential: bool = True) -> Iterator[None]:
    """Charges the time inside. An essential step raises OverBudget if none is left."""
    if (budget := _current.get()) is None:
        yield
        return
    if budget.allowed is None:
        budget.allowed = budget.begin()
    if essential and budget.spent > budget.allowed:
        raise OverBudget(
            message(
                "This search was stopped after {seconds:,} seconds. "
                "Use fewer words, longer beginnings before a *, or fewer corpora.",
                seconds=budget.allowed,
            )
        )
    started = monotonic()
    try:
        yield
    finally:
        budget.spent += monotonic() - started


def is_low() -> bool:
    """Whether the request should make do with a plainer result from now on."""
    budget = _current.get()
    return budget is not None and budget.spent > PLAIN_AFTER
