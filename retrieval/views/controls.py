"""The search page's filters and switches. Each is a link, so none needs JavaScript."""

from dataclasses import dataclass

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from retrieval.core.query.filters import Facet
from retrieval.core.query.items import MAIN_LANGUAGES
from retrieval.services.criteria import Criteria
from retrieval.services.facets import FACET_TITLES, Option, language_name

UNFOLDED = 5


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    url: str
    on: bool
    count: str = ""


@dataclass(frozen=True, slots=True)
class FilterGroup:
    facet: Facet
    heading: str
    shown: list[Control]
    folded: list[Control]


def filter_groups(criteria: Criteria, counted: dict[Facet, list[Option]]) -> list[FilterGroup]:
    groups = []
    separator = get_format("THOUSAND_SEPARATOR")
    for facet, options in counted.items():
        group = FilterGroup(facet, str(FACET_TITLES[facet]), [], [])
        for place, option in enumerate(options):
            url = criteria.toggled(facet, option.value).url
            count = f"{option.count:,}".replace(",", separator)
            listed = group.shown if place < UNFOLDED or option.chosen else group.folded
            listed.append(Control(option.label, url, option.chosen, count))
        # A range of years can be changed even if it leaves no hit.
        if options or (facet == Facet.YEAR and (criteria["year_from"] or criteria["year_to"])):
            groups.append(group)
    return groups


def switches(criteria: Criteria) -> list[Control]:
    def switch(label: str, name: str) -> Control:
        return Control(label, criteria.but(**{name: not criteria[name]}).url, criteria[name])

    literal = switch(_("Only the words as typed"), "literal")
    if literal.on:
        return [literal]
    return [
        switch(_("Include narrower concepts"), "narrower"),
        switch(_("Include negated mentions"), "negated"),
        literal,
    ]


def query_languages(criteria: Criteria, read_as: str) -> list[Control]:
    return [
        Control(language_name(lang), criteria.but(lang=lang).url, lang == read_as)
        for lang in dict.fromkeys((*MAIN_LANGUAGES, read_as))
    ]


def orders(criteria: Criteria) -> list[Control]:
    return [
        Control(label, criteria.but(sort=order).url, criteria["sort"] == order)
        for order, label in (("relevance", _("Best first")), ("date", _("Newest first")))
    ]
