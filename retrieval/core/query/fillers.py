"""Fillers: the words that frame a request, such as "hilft" and "patients", and name no subject."""

import re
from functools import cache, lru_cache

from linguistics.dictionary import dictionary
from linguistics.lemmas import word_norm
from linguistics.tokens import Tokens

# No query asks for these. They are listed as written, since "patient safety" needs its "patient".
_ALWAYS = {
    "en": """help helps helpful effective efficacious useful beneficial prevent prevents patients
        people persons individuals someone evidence studies papers articles literature publications
        latest newest please find search looking information regarding concerning suspected""",
    "de": """hilft helfen hilfreich wirkt wirken wirksam effektiv sinnvoll nützlich nützt bringt
        verhindert verhindern vorbeugen beugt schützt schützen patienten patientinnen menschen
        personen leute jemand evidenz studien studienlage datenlage literatur publikationen
        neueste neuesten neuestes aktuelle aktuellen bitte suche informationen infos bezüglich
        hinsichtlich thema warum wieso weshalb wann wieviel wieviele wofür wogegen womit wodurch
        woran worauf gibt""",
}
_PHRASES = re.compile(
    r"""\b(?: (?:patient(?:in)?|pat\.?|pts?\.?)(?=\ (?:mit|with|ohne|without)\b)
      | (?:efficacy|effectiveness|effects?|role|impact|influence|benefits?)(?=\ of\b)
      | (?:wirksamkeit|wirkung|nutzen|rolle|einfluss|stellenwert)(?=\ (?:von|des|der|einer?s?)\b)
      | leads?(?=\ to\b) | how\ (?:long|often|much|many) | wie\ (?:lange?|oft|viele?|hoch|häufig)
      | history(?=\ of\b) | compared(?=\ (?:to|with)\b) | im\ vergleich
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
# These frame a sentence, but narrow a list of keywords, as in "lower limb" and "Kalium erhöht".
_VERBS = {
    "en": """affect aggravate alleviate associate avoid benefit boost cause change contribute cure
        decrease delay detect develop diagnose differ ease enhance extend get give harm heal improve
        increase induce influence know link lower make manage mean need occur predict prevent
        prolong promote protect provide raise recommend reduce relate relieve require result say
        shorten show slow stop suffer take treat trigger use work worsen""",
    "de": """abhängen anwenden auslösen auswirken bedeuten beeinflussen begünstigen behandeln
        bekommen benötigen bessern bewirken brauchen diagnostizieren eignen einnehmen einsetzen
        empfehlen entstehen entwickeln erhöhen erkennen fördern führen geben hängen heilen kommen
        lassen leiden lindern lohnen lösen machen mindern nehmen reduzieren sagen schadet senken
        spielen steigern stoppen therapieren tun unterscheiden verbessern verkürzen verlangsamen
        verlängern vermeiden verringern verschlechtern verschlimmern verursachen verwenden
        verzögern voraussagen vorhersagen wissen zeigen""",
}
_OTHERS = {
    "en": """able actually bad best better chance common connection dangerous difference effect good
        harmful likely often possible really relationship risk safe suitable true way worse""",
    "de": """anhand besser beste dafür dagegen effekt eigentlich einfluss geeignet gefährlich gut
        häufig häufiger höher indiziert möglich notwendig nötig oft risiko rolle schlecht schädlich
        sicher tatsächlich unterschied voraus vorher wahrscheinlich wirklich wirkung überhaupt
        zusammen zusammenhang""",
}
_QUESTION_WORDS = {
    "en": "how what when where which who why",
    "de": """wann warum was welche welchem welchen welcher welches wer weshalb wie wieso wo wodurch
        wofür wogegen womit woran worauf""",
}
_AUXILIARIES = {
    "en": "are can cannot could did do does had has have is may might must should was were will",
    "de": """darf dürfen gibt haben hat hilft helfen ist kann können muss müssen sind soll sollen
        sollte sollten war waren werden wird wirkt wurde wurden""",
}
_FINITE_ENDINGS = {"en": ("s",), "de": ("t", "en", "ern", "eln")}
# After these, a verb's form describes a finding, as in "with reduced ejection fraction".
_BEFORE_FINDINGS = ("with", "mit", "bei")
_EITHER_WAY = re.compile(r"\b(?:with or without|mit oder ohne) $", re.IGNORECASE)
_PARTICLES = ("ab", "an", "aus", "ein", "vor", "voraus", "vorher", "zusammen")


def is_sentence(tokens: Tokens) -> bool:
    """Whether the words are a question or a statement, and not a list of keywords."""
    lang, words = tokens.lang, _words(tokens)
    if lang not in _VERBS or not words:
        return False
    return (
        words[0] in _listed(_QUESTION_WORDS[lang])
        or not _listed(_AUXILIARIES[lang]).isdisjoint(words)
        or any(
            (tokens.text.endswith("?") or words[at].endswith(_FINITE_ENDINGS[lang]))
            and words[at + 1] != "of"
            and _is_verb(tokens, at)
            for at in range(len(words) - 1)
        )
    )


def filler_positions(tokens: Tokens) -> set[int]:
    """The tokens that frame the request. A longer term that has one of them still needs it."""
    lang, words = tokens.lang, _words(tokens)
    if lang not in _ALWAYS:
        return set()
    phrases = [range(*found.span()) for found in _PHRASES.finditer(tokens.text)]
    asks = is_sentence(tokens) or tokens.text.endswith("?")
    return {
        at
        for at, word in enumerate(words)
        if word in _listed(_ALWAYS[lang])
        or any(tokens.starts[at] in phrase for phrase in phrases)
        or (asks and (_is_verb(tokens, at) or tokens.norms[at] in _norms(_OTHERS[lang], lang)))
        # "Patienten-Edukation" is one word.
        if word and "-" not in (tokens.gap(at), tokens.gap(at + 1))
    }


def is_left_open(tokens: Tokens, start: int) -> bool:
    """Whether what starts at this offset may be absent, as in "asthma with or without COPD"."""
    return bool(_EITHER_WAY.search(tokens.text, 0, start))


def separated_verb(tokens: Tokens, at: int) -> str:
    """The norm of the whole verb, if this is its stem: "sagen … voraus" is "voraussagen"."""
    particle = tokens.forms[-1]
    if tokens.lang == "de" and particle in _PARTICLES and at < len(tokens.forms) - 1:
        words = dictionary("de")
        stem = words.get(tokens.forms[at].lower(), "")
        if stem.endswith("n") and particle + stem in words:
            return word_norm(particle + stem, "de")
    return ""


def _words(tokens: Tokens) -> list[str]:
    """In lower case, and empty for an acronym: "HAT" and "WHO" ask nothing."""
    shouted = tokens.text.isupper() and len(tokens.forms) > 2
    return ["" if form.isupper() and not shouted else form.lower() for form in tokens.forms]


def _is_verb(tokens: Tokens, at: int) -> bool:
    form = tokens.forms[at]
    # Within a German sentence, a capital makes a noun: "das Leiden", "der Schaden".
    is_noun = at > 0 and tokens.lang == "de" and form.istitle()
    is_finding = at > 0 and tokens.forms[at - 1].lower() in _BEFORE_FINDINGS
    return not (is_noun or is_finding) and _is_listed_verb(form.lower(), tokens.lang)


@lru_cache(maxsize=10_000)
def _is_listed_verb(word: str, lang: str) -> bool:
    # The dictionary knows "nimmt", but takes "macht" for a noun.
    infinitives = (f"{word[:-1]}en", f"{word[:-1]}n") if word.endswith("t") else ()
    return not _listed(_VERBS[lang]).isdisjoint((word, dictionary(lang).get(word), *infinitives))


@cache
def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def _norms(words: str, lang: str) -> frozenset[str]:
    return frozenset(word_norm(word, lang) for word in words.split())
