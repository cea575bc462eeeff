"""Following every link of the site as it is rendered, and noting what is broken."""

from collections import deque
from collections.abc import Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.http import QueryDict
from django.template.base import FilterExpression, Variable, VariableDoesNotExist
from django.urls import Resolver404, resolve

from tests.browsing import visit, words_of

# A visitor opens one address of each route and of each parameter that it takes, but all of these.
EVERY = {"jobs/<int:pk>/", "users/<int:pk>/", "labelling/<int:pk>/"}
LINKS = "//a/@href | //@hx-get"
FORM_TARGETS = "//form/@action | //@formaction | //@hx-post"
ASSETS = "//link/@href | //script/@src | //img/@src"
# Addresses that the pages hand to their scripts.
SCRIPT_TARGETS = "//@*[starts-with(name(), 'data-') and starts-with(., '/')]"


@contextmanager
def undefined_variables():
    """Yields a set that fills with the variables that templates use and nothing defines.

    A condition or a `default` may ask for what is optional: a name of the context, a key of a
    mapping, or anything of None. It may not ask for an attribute that an object lacks. Any field of
    a request may be absent.
    """
    found, original = set(), FilterExpression.resolve

    def checked(expression, context, ignore_failures=False):
        variable = expression.var
        if isinstance(variable, Variable) and variable.lookups:
            filters = [function.__name__ for function, _ in expression.filters]
            try:
                value = variable.resolve(context)
            except VariableDoesNotExist:
                optional = ignore_failures or filters[:1] == ["default"]
                if not _may_be_absent(_owner(variable, context), optional):
                    found.add(f"{context.render_context.template.name}: {variable}")
            else:
                # Resolving again would call a method twice.
                expression = _with_value(expression, value)
        return original(expression, context, ignore_failures)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FilterExpression, "resolve", checked)
        yield found


def _with_value(expression, value):
    resolved = copy(expression)
    resolved.var, resolved.is_var = value, False
    return resolved


def _owner(variable, context):
    """The last thing on the variable's path that exists; None if not even its name does."""
    for length in range(len(variable.lookups) - 1, 0, -1):
        with suppress(VariableDoesNotExist):
            return Variable(".".join(variable.lookups[:length])).resolve(context)
    return None


def _may_be_absent(owner, optional):
    if isinstance(owner, QueryDict):
        return True
    return optional and (not owner or isinstance(owner, Mapping | list | tuple))


def faults_of(page):
    """The page's links and forms that lead nowhere."""
    for target in page.tree.xpath(f"{LINKS} | {FORM_TARGETS} | {ASSETS}"):
        address = urlsplit(target)
        if target.strip() in ("", "#") or target.endswith(("?", "next=")) or "?&" in target:
            yield f"empty target “{target}” of “{words_of(target.getparent())[:40]}”"
        elif target.startswith("#") and not page.tree.xpath("//*[@id=$id]", id=target[1:]):
            yield f"no element {target}"
        elif address.path.startswith("/static/"):
            if not finders.find(address.path.removeprefix("/static/")):
                yield f"no file {target}"
        elif not address.scheme and _route(urljoin(page.address, target)) is None:
            yield f"no route for {target}"
    for link in page.tree.xpath("//a[@href][not(@aria-label)]"):
        if not words_of(link):
            yield f"a link to {link.get('href')} has no text"
    if page.tree.xpath("//a[not(@href)]"):
        yield "a link has no target"


def _route(address):
    return _route_of_path(urlsplit(address).path)


@cache
def _route_of_path(path):
    try:
        return resolve(unquote(path)).route
    except Resolver404:
        return None


class Crawl:
    """What one or more visitors met: `faults`, the routes `opened`, and forms' targets."""

    def __init__(self):
        self.faults, self.opened, self.targets = set(), set(), {}

    def walk(self, client, who, start):
        waiting, seen, examples = deque([(start, "")]), {start}, set()
        while waiting:
            address, source = waiting.popleft()
            page = visit(client, address)
            if page.status >= 400:
                self.faults.add(f"{who}: {source} links to {address}, which gives {page.status}")
                continue
            self.opened |= {_route(address), _route(page.address)}
            self.faults.update(f"{_route(page.address)}: {fault}" for fault in faults_of(page))
            for target in page.tree.xpath(f"{FORM_TARGETS} | {SCRIPT_TARGETS}"):
                target = urljoin(page.address, target)
                self.targets[_route(target)] = target
            for link in _links(page):
                parts, route = urlsplit(link), _route(link)
                if route is None or parts.scheme or link in seen:
                    continue
                kinds = [(route, name) for name in ("", *dict(parse_qsl(parts.query)))]
                if (route in EVERY and not parts.query) or not examples.issuperset(kinds):
                    examples.update(kinds)
                    seen.add(link)
                    waiting.append((link, page.address))


def _links(page):
    """Its links, and where its buttons lead that only ask for a page."""
    for link in page.tree.xpath(LINKS):
        yield urljoin(page.address, link).partition("#")[0]
    yield from page.queries()
