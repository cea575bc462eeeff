"""Matchers that object to earlier candidates, whose words belong to something else here."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count

from linguistics.dictionary import dictionary
from linguistics.memo import Memo
from linguistics.shorthand import shorthand_positions
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens
from wsd.core.candidates.candidate import Candidate
from wsd.core.candidates.inventory import is_short_form
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.candidates.rewording import HYPHENS, JOINS, joined_after, term_senses
from wsd.core.mentions import Match

_NEGATED = re.compile(r"(?i:non|nicht)(\w{2,})")
_AFFIRMED: Memo[str, str] = Memo(lambda form: m[1] if (m := _NEGATED.fullmatch(form)) else "")
_LONGEST_OPPOSITE = 4
_IS_SHORT_FORM: Memo[str, bool] = Memo(is_short_form)
_LONGEST_UNSURE_ACRONYM = 2
_LONGEST_CHAIN = 4
_DECLINED = re.compile(r"(\w{3,}?)e[mnrs]?")


def _objection(refuted: Sequence[Candidate]) -> Iterator[Candidate]:
    """A candidate that names nothing, in the place of these."""
    if refuted:
        yield Candidate(*refuted[0][:4], (), Match.TERM, replaces=tuple(refuted))


def opposites(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """The rest of "Nicht-ST-Hebungsinfarkt" must not name what it would without the prefix."""
    forms = tokens.forms
    for at in compress(count(), map(_AFFIRMED.__getitem__, forms[:-1])):
        if tokens.gap(at + 1) not in JOINS:
            continue
        stops = joined_after(tokens, at + 1, _LONGEST_OPPOSITE)
        denied = {
            sense.concept
            for stop in stops
            for sense in term_senses(
                [_AFFIRMED[forms[at]], *forms[at + 1 : stop]], tokens.lang, resources.gazetteer
            )
        }
        if denied:
            inside = (each for each in earlier if at < each.first and each.last <= stops[0])
            yield from _objection([c for c in inside if denied.issuperset(c.concepts)])


def chained_short_forms(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """A chain such as "LC-MS/MS" is a short form of its own, which its links do not explain.

    "HIV-RNA" keeps both, since neither can mean anything else, and "MS/NMOSD" is a list.
    """
    forms = tokens.forms
    shorts = set(compress(count(), map(_IS_SHORT_FORM.__getitem__, forms)))
    # By the position of the second of two linked tokens.
    links = {
        at + 1: gap
        for at in shorts
        if at + 1 in shorts or "".join(forms[at + 1 : at + 2]).isdigit()
        if (gap := tokens.gap(at + 1)) == "/" or gap in HYPHENS
    }
    if not links:
        return
    near = [c for c in earlier if c.last - c.first <= _LONGEST_CHAIN and c.match != Match.DEFINED]
    longer = [each for each in near if each.last - each.first > 1 and each.concepts]
    # "SARS" in "SARS-CoV", and that in "SARS-CoV-2".
    in_term = {at for c in longer for at in range(c.first + 1, c.last) if at in links}
    tight = {
        member
        for at, gap in links.items()
        if at in shorts and (gap != "/" or forms[at] == forms[at - 1])
        for member in (at - 1, at)
        if len(forms[member]) <= _LONGEST_UNSURE_ACRONYM
    }
    refuted = [
        each
        for each in near
        if each.first in shorts
        and (
            (each.first in tight and each.last == each.first + 1)
            or (
                (each.first in in_term or each.last in in_term)
                and any(_is_cut_from(each, term, in_term) for term in longer)
            )
        )
    ]
    yield from _objection(refuted)


def _is_cut_from(inner: Candidate, term: Candidate, links: set[int]) -> bool:
    return (
        term.first <= inner.first
        and inner.last <= term.last
        and not links.isdisjoint({inner.first, inner.last} - {term.first, term.last})
    )


def attributes(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Before a noun, "schwarzer" is a colour, and not the noun "Schwarzer"."""
    forms, gazetteer = tokens.forms, resources.gazetteer
    declined = set(compress(count(), map(_IS_DECLINED_ADJECTIVE.__getitem__, forms[:-1])))
    refuted = [
        each
        for each in (earlier if declined else ())
        if each.first in declined
        and (each.start, each.end) == (tokens.starts[each.first], tokens.ends[each.first])
        and tokens.gap(each.last) == " "
        and _is_noun(tokens, each.last, resources.in_query)
        # With a capital in the middle of a sentence, it is a noun after all.
        and (forms[each.first].islower() or not each.first or tokens.gap(each.first) != " ")
        and not any(map(gazetteer.is_disorder, each.concepts))
    ]
    yield from _objection(refuted)


def _is_declined_adjective(form: str) -> bool:
    found = _DECLINED.fullmatch(form.lower())
    return found is not None and dictionary("de").get(f"{found[1]}em") == found[1]


_IS_DECLINED_ADJECTIVE = Memo(_is_declined_adjective)


def _is_noun(tokens: Tokens, at: int, in_query: bool) -> bool:
    form = tokens.forms[at]
    return form[0].isupper() or (in_query and tokens.norms[at] not in stop_norms("de"))


def shorthand(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Shorthand such as "DD" says how sure a finding is, and is none itself."""
    if positions := shorthand_positions(tokens):
        refuted = [
            each
            for each in earlier
            if each.match != Match.DEFINED and positions.issuperset(range(each.first, each.last))
        ]
        yield from _objection(refuted)
