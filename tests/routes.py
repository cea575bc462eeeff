"""Every route of the site."""

import re

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    """Each as Django's resolver names it: `jobs/<int:pk>/`."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route


def plainly(route):
    """As in /jobs/<pk>/."""
    route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", route).strip("^$")
    return "/" + re.sub(r"<\w+:", "<", route)
