"""Which words of a German or English text are denied.

As in NegEx (Chapman and others, 2001), a cue opens a scope to one side, and the end of the clause
closes it. A scope runs through a list, so "kein Fieber, Husten oder Auswurf" denies all three.
"""

import re
from dataclasses import dataclass

from linguistics.checklists import affirmed_positions, denied_name
from linguistics.tokens import Tokens


@dataclass(frozen=True, slots=True)
class _Cues:
    # Every cue holds one of these words; most texts are dismissed by them alone.
    anchors: frozenset[str]
    # Matched at an anchor: `idle` only looks like a denial; the others deny to one side.
    cue: re.Pattern[str]
    # Words that close a scope.
    closers: frozenset[str]
    # Words that may stand between what is denied and a cue after it.
    auxiliaries: frozenset[str]
    conjunctions: frozenset[str]


def _cues(
    anchors: str, idle: str, backward: str, forward: str, closers: str, auxiliaries: str, joins: str
) -> _Cues:
    cue = rf"(?:(?P<idle>{idle})|(?P<backward>{backward})|(?P<forward>{forward}))\b"
    return _Cues(
        frozenset(
            form for word in anchors.split() for form in (word, word.capitalize(), word.upper())
        ),
        re.compile(re.sub(r"\n\s*", "", cue).replace(" ", r"\s+"), re.IGNORECASE),
        frozenset(f"{closers} {auxiliaries}".split()),
        frozenset(auxiliaries.split()),
        frozenset(joins.split()),
    )


_CUES = {
    "en": _cues(
        anchors="""no not without neither nor never denies denied deny absence absent negative free
            ruled excluded none nil neg""",
        idle=r"""no\.\s*\d|no (?:\w+ ){0,2}(?:differences?|changes?|increases?|decreases?|effects?
            |associations?|correlations?|relationships?|influence|impact|longer|doubt|improvement)
            |not (?:be )?(?:ruled out|excluded)|(?<=\bor\s)(?:without|absence)
            |(?<=\band\s)without|(?<=\bnot\sbe\s)(?:ruled|excluded)|(?<=\bnot\s)(?:ruled|excluded)
            |(?<=\bcannot\sbe\s)(?:ruled|excluded)""",
        backward=r"""not (?:be |been )?(?:seen|found|observed|detected|detectable|present|noted
            |identified|evident|demonstrated|confirmed)|ruled out(?=\s*(?:[.,;]|$|by|in|and))
            |(?:(?<=\bwas\s)|(?<=\bwere\s)|(?<=\bis\s)|(?<=\bare\s)|(?<=\bbeen\s))
            (?:absent|excluded(?! from)|negative(?! for))
            |(?<=\w-)(?:free|negative)(?<!gram-negative)""",
        forward=r"""no|without|neither|nor|den(?:ies|ied|y)|absence of|negative for
            |free (?:of|from)|ruled out
            |(?:not|never) (?:have|had|show|shown|reveal|develop|developed|experienced?
            |demonstrate|exhibit|report|find|detect|cause|induce|produce
            |complain of|suffer from)""",
        closers="""but however although though except apart aside yet whereas while which who whom
            that because since despite after before during in with when if until than due among at
            on by to from as showed shows revealed developed occurred presented received we he she
            they it there""",
        auxiliaries="is are was were be been has have had could can did does also",
        joins="and or nor",
    ),
    "de": _cues(
        anchors="""kein keine keinem keinen keiner keines keinerlei nicht ohne weder nie ausschluss
            ausgeschlossen negativ verneint verneinte frei nein neg""",
        idle=r"""kein\w* (?:\w+ ){0,2}(?:unterschied|änderung|veränderung|zunahme|abnahme|einfluss
            |zusammenhang|korrelation|effekt|besserung|zweifel)\w*|(?<=\bund\s)ohne|(?<=\boder\s)ohne
            |(?<=\bzum\s)ausschluss|(?<=\bnicht\s)ausgeschlossen|(?<=\bnicht\ssicher\s)ausgeschlossen""",
        backward=r"""nicht (?:mehr )?(?:nachweisbar|nachgewiesen|vorhanden|beobachtet|festgestellt
            |gefunden|erkennbar|nachzuweisen|bestätigt|aufgetreten|vor(?=\s*(?:[.,;]|$))
            |auf(?=\s*(?:[.,;]|$)))|ausgeschlossen|negativ(?! für| auf)
            |verneint(?=\s*(?:[.,;]|$))""",
        forward=r"kein\w*|ohne|weder|nie|ausschluss|negativ (?:für|auf)|verneinte?|frei von",
        closers="""aber jedoch sondern allerdings außer obwohl trotz während wobei weil da dass wenn
            nach bei beim mit unter wegen durch im in am als dafür hingegen sich zeigte zeigten es
            er sie wir kam""",
        auxiliaries="""ist sind war waren wurde wurden wird werden konnte konnten kann lag lagen
            liegt trat traten ließ ließen hat hatte sicher""",
        joins="und oder noch sowie bzw",
    ),
}
_CLAUSE_END = re.compile(r"[.!?;:]\s|[;\n]|\s[-–—]\s")
_ARTICLES = frozenset(("a", "an", "the", "der", "die", "das", "ein", "eine"))
_LONGEST_SCOPE = 14


def negated_positions(tokens: Tokens) -> set[int]:
    """The positions of the tokens that lie in the scope of a denial."""
    cues = _CUES.get(tokens.lang)
    if cues is None or cues.anchors.isdisjoint(tokens.forms):
        return set()
    negated: set[int] = set()
    for position in [p for p, form in enumerate(tokens.forms) if form in cues.anchors]:
        if name := denied_name(tokens, position):
            negated.update(name)
            continue
        found = cues.cue.match(tokens.text, tokens.starts[position])
        # In capitals it is nitric oxide.
        if found is None or found["idle"] or tokens.forms[position] == "NO":
            continue
        if found["backward"]:
            negated.update(_scope_before(tokens, position, cues))
        else:
            negated.update(_scope_after(tokens, position + len(found[0].split()), cues))
    return negated.difference(affirmed_positions(tokens)) if negated else negated


def _scope_after(tokens: Tokens, first: int, cues: _Cues) -> range:
    # A comma continues the scope only in a list, which a conjunction or brevity gives away.
    last = first
    open_comma = None
    item_length = 0
    while last < min(len(tokens.forms), first + _LONGEST_SCOPE):
        gap, word = tokens.gap(last), tokens.forms[last].lower()
        if (last > first or ":" not in gap) and _CLAUSE_END.search(gap):
            if item_length == 1:
                open_comma = None
            break
        if word in cues.closers or (")" in gap and "(" in tokens.gap(first - 1)):
            break
        if "," in gap:
            if word in _ARTICLES:
                break
            open_comma, item_length = open_comma or last, 0
        if word in cues.conjunctions:
            open_comma = None
        item_length += 1
        last += 1
    if last == len(tokens.forms) and item_length == 1:
        open_comma = None
    return range(first, open_comma or last)


def _scope_before(tokens: Tokens, cue: int, cues: _Cues) -> range:
    if tokens.gap(cue) == "-":
        return range(cue - 1, cue)
    last = cue
    while last and tokens.forms[last - 1].lower() in cues.auxiliaries:
        last -= 1
    first = last
    in_list = False
    while first > max(0, last - _LONGEST_SCOPE):
        gap, word = tokens.gap(first), tokens.forms[first - 1].lower()
        # "Malaria: negative"
        if _CLAUSE_END.search(gap) and not (first == cue and ":" in gap):
            break
        if word in cues.closers or ("," in gap and not in_list):
            break
        in_list = in_list or word in cues.conjunctions
        first -= 1
    return range(first, last)
