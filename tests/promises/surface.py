"""What programs can rely on, as sets of lines: the API's routes and fields, and the flags."""

import re

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

OUR_APPS = (
    "corpus",
    "evaluation",
    "jobs",
    "mining",
    "muchmore_site",
    "retrieval",
    "terminology",
    "wsd",
)


def flags():
    """Each command, each of its arguments, and each value that one of them offers."""
    found = set()
    for name, app in get_commands().items():
        if app in OUR_APPS:
            found.add(name)
            for action in load_command_class(app, name).create_parser("muchmore", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    found |= {
                        f"{name} {flag}",
                        *(f"{name} {flag} {c}" for c in action.choices or ()),
                    }
    return found


def page_routes(patterns=None, prefix=""):
    """The pages' addresses, which people bookmark."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from page_routes(entry.url_patterns, route)
        elif not route.startswith("api/"):
            yield route


def spelled_out(routes):
    """Each route once for each word that it offers, so that it may gain one but lose none."""
    for route in routes:
        if choice := re.search(r"\(\?P<\w+>([\w|]+)\)", route):
            yield from spelled_out(route.replace(choice[0], word) for word in choice[1].split("|"))
        else:
            yield route


def offered(schema):
    """Each operation of an OpenAPI schema with its parameters, fields, types and enum values."""
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            at = f"{method} {path}"
            yield at
            for parameter in operation.get("parameters", ()):
                yield from _fields(schema, parameter["schema"], f"{at} ?{parameter['name']}")
            for part, content in _bodies(operation):
                yield from _fields(schema, content, f"{at} {part}")


def demanded(schema):
    """The parameters and fields without which a request is refused."""
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            names = [p["name"] for p in operation.get("parameters", ()) if p.get("required")]
            for part, content in _bodies(operation):
                if part.startswith("request"):
                    names += _resolved(schema, content).get("required", ())
            yield from ((f"{method} {path}", name) for name in names)


def _bodies(operation):
    parts = {"request": operation.get("requestBody", {}), **operation["responses"]}
    for part, body in parts.items():
        for media_type, content in body.get("content", {}).items():
            yield f"{part} {media_type}", content.get("schema", {})


def _resolved(schema, node):
    return schema["components"]["schemas"][node["$ref"].split("/")[-1]] if "$ref" in node else node


def _fields(schema, node, at, within=()):
    if node.get("$ref") in within:
        return
    within = (*within, node["$ref"]) if "$ref" in node else within
    node = _resolved(schema, node)
    if "type" in node:
        yield f"{at}: {node['type']}"
    yield from (f"{at} = {value}" for value in node.get("enum", ()))
    for alternative in (*node.get("allOf", ()), *node.get("oneOf", ())):
        yield from _fields(schema, alternative, at, within)
    if "items" in node:
        yield from _fields(schema, node["items"], f"{at}[]", within)
    for name, field in node.get("properties", {}).items():
        yield f"{at}.{name}"
        yield from _fields(schema, field, f"{at}.{name}", within)
