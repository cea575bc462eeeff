"""Curators' corrections of the word translations. Search follows them at once."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from accounts.services import audit
from jobs.core.errors import UserError
from linguistics.lemmas import word_norm
from linguistics.tokens import tokenize
from mining import translations
from mining.core.word_translations.translation import Translation
from mining.models import MAX_WORD_LENGTH, TranslationCorrection
from mining.services.parallel_text import TARGET_LANGUAGES
from terminology.core.readers.fields import clean_text


def look_up(word: str, lang: str, target_lang: str = "") -> list[Translation]:
    """The translations that search uses for a word as typed. Raises UserError for a phrase."""
    target_lang = _target(lang, target_lang)
    return translations.current().lookup(word_norm(_word(word, lang), lang), lang, target_lang)


def listed() -> QuerySet[TranslationCorrection]:
    """All corrections, the latest first."""
    return TranslationCorrection.objects.order_by("-pk")


@transaction.atomic
def correct(
    user: Visitor | None,
    word: str,
    lang: str,
    translation: str,
    target_lang: str = "",
    right: bool = True,
    instead_of: str = "",
) -> TranslationCorrection:
    """Says that two words do or do not translate each other, in any inflection and both ways.

    It replaces an earlier verdict on the pair. `instead_of` is a wrong translation to remove too.
    """
    target_lang = _target(lang, target_lang)
    words = {lang: _word(word, lang), target_lang: _word(translation, target_lang)}
    if instead_of.strip():
        correct(user, word, lang, instead_of, target_lang, right=False)
    english = words.pop("en")
    [(foreign_lang, foreign)] = words.items()
    given = TranslationCorrection(lang=foreign_lang, foreign=foreign, english=english, right=right)
    for earlier in TranslationCorrection.objects.filter(lang=foreign_lang).select_for_update():
        if _norms(earlier) == _norms(given):
            if earlier.right == right:
                return earlier
            earlier.delete()
    given.decided_by = user.get_username() if user else ""
    given.save()
    action = gettext_noop("give translation") if right else gettext_noop("remove translation")
    audit.record(user, action, given)
    return given


@transaction.atomic
def undo(user: Visitor | None, correction: TranslationCorrection) -> None:
    """Leaves the pair to what was learned. Doing so again changes nothing."""
    deleted, _by_model = TranslationCorrection.objects.filter(pk=correction.pk).delete()
    if deleted:
        audit.record(user, gettext_noop("undo corrected translation"), correction)


def _norms(correction: TranslationCorrection) -> tuple[str, str]:
    return word_norm(correction.foreign, correction.lang), word_norm(correction.english, "en")


def _target(lang: str, given: str) -> str:
    target = given or ("de" if lang == "en" else "en")
    if {lang, target} not in [{"en", other} for other in TARGET_LANGUAGES]:
        raise UserError(
            _("Words are translated between English and one of %(codes)s.")
            % {"codes": ", ".join(TARGET_LANGUAGES)}
        )
    return target


def _word(given: str, lang: str) -> str:
    forms = tokenize(clean_text(given), lang).forms
    if len(forms) != 1 or len(forms[0]) > MAX_WORD_LENGTH:
        raise UserError(_("Give a single word. A phrase is added as a synonym of its concept."))
    return forms[0]
