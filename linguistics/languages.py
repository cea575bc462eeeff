"""The languages that we analyse, and telling them apart."""

import re
import unicodedata
from collections.abc import Sequence

LANGUAGES = ("en", "de", "fr", "es", "nl")

_FUNCTION_WORDS = {
    "en": """a about above after again against all also although am among an and another any are as
        at be because been before being between both but by can could did do does during each
        either for from further had has have having he her here his how however i if in into is it
        its may me might more most must my neither no nor not of on once only onto or other our
        over per shall she should since so some such than that the their them then there therefore
        these they this those through thus to too under until upon us versus very via vs was we
        were what when where whereas whether which while who whom whose why will with within
        without would yet you your""",
    "de": """ab aber alle allem allen aller alles als also am an auch auf aus bei beim bereits bis
        bzw da dabei dadurch daher damit dann darauf das dass daß dem den denen denn der deren des
        dessen die dies diese diesem diesen dieser dieses doch dort du durch ein eine einem einen
        einer eines er es etwa für gegen gegenüber haben hat hatte hatten hier ich ihr ihre ihrem
        ihren ihrer im in ins ist je jede jedem jeden jeder jedes jedoch kann kein keine keinem
        keinen keiner keines konnte konnten können man mehr mit muss müssen nach neben nicht noch
        nur ob oder ohne sehr sei sein seine seinem seinen seiner seit sich sie sind so soll sollen
        sollte sollten sondern sowie sowohl um und uns unter vom von vor war waren was weder wegen
        weil welche welchem welchen welcher welches wenn wer werden wie wir wird wo worden wurde
        wurden während zu zum zur zwischen über""",
    "fr": """a à afin ainsi alors après au aucun aucune aussi autre autres aux avant avec avoir c ce
        ces cet cette chez comme d dans de depuis des donc dont du elle elles en entre est et été
        étaient était être il ils je l la le les leur leurs lors mais même n ne ni non nos notre
        ma mes mon nous on ont ou où par parmi pas pendant peut peuvent plus pour qu que quel quelle
        qui s sa sans se selon ses si soit son sont sous sur tous tout toute toutes très un
        une vers vos votre vous y""",
    "es": """a al algunas algunos ante antes aunque cada como con contra cual cuando de del desde
        después donde durante e el ella ellos en entre era es esa ese eso esta estas este esto estos
        está están fue fueron ha han hasta hay la las le les lo los mediante muy más ni no nos o
        otra otras otro otros para pero por porque puede pueden que se según ser si sido sin sobre
        son su sus también tanto tras u un una unas unos usted y ya""",
    "nl": """aan al alle als bij dan dat de deze die dit door dus een en er geen had hebben heeft
        het hij hoe hun ik in is kan kunnen maar meer met moet na naar niet nog of om onder ook op
        over te tegen tijdens tot tussen u uit uw van veel voor waren was wat we wel werd werden wij
        worden wordt zal ze zich zij zijn zo zoals zonder""",
}
FUNCTION_WORDS = {lang: frozenset(words.split()) for lang, words in _FUNCTION_WORDS.items()}

# Letters and endings that give away a word which stands alone, as in a query.
_HALLMARKS = {
    "en": re.compile(r"(?:[^o]y|ing|ness|sis|ous|[^i]ed|ic|ics|ure|ease|ia|oma)$|^wh|ough"),
    "de": re.compile(
        r"[äöüß]|sch|tz|pf|z[eiy]|(?:ung|ungen|heit|keit|lich|nz|ie|ien|om|ose|ik)$|k[ltr]|k[aou]"
    ),
    "fr": re.compile(r"[àâçèêîôûœ]|é|(?:ique|eux|euse|aire|eur|ite|ance)s?$"),
    "es": re.compile(r"[áíóúñ]|(?:cion|dad|[ai]d[oa]|ic[oa]|ncia|os|as|ina)$"),
    "nl": re.compile(r"ij|aa|uu|(?:heid|lijk|tie|ziekte|ingen)$"),
}
_WORD = re.compile(r"[^\W\d_]+")
_CHARACTERS_READ = 1500


def detect_language(text: str, among: Sequence[str] = LANGUAGES) -> str:
    """The likeliest of the given languages; the first one when nothing tells them apart.

    It counts function words and typical spellings, and so loads no dictionary.
    benchmarks/languages.py compares it with simplemma's detector.
    """
    forms = _WORD.findall(unicodedata.normalize("NFC", text[:_CHARACTERS_READ]))
    # Capitals alone make an acronym or a label, as in "ALS" and "Hepatitis A".
    words = [form.lower() for form in forms if not form.isupper()] or list(map(str.lower, forms))

    def evidence(lang: str) -> int:
        if lang not in LANGUAGES:
            return 0
        return sum(
            3 if word in FUNCTION_WORDS[lang] else bool(_HALLMARKS[lang].search(word))
            for word in words
        )

    return max(among, key=evidence)
