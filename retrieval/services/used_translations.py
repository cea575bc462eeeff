"""The translations that a search uses, in words that a reader can check."""

from dataclasses import dataclass

from mining.core.word_translations.corrected_tables import Translations
from retrieval.core.query.items import QueryItem
from retrieval.core.ranking.models import Plan


@dataclass(frozen=True, slots=True)
class UsedTranslation:
    """A word of the other language that is searched for one of the query, or for a part of one."""

    word: str
    lang: str
    translation: str
    target_lang: str
    # Otherwise it only ranks.
    makes_match: bool


def used_translations(item: QueryItem, plan: Plan, table: Translations) -> list[UsedTranslation]:
    """Returns those of the item and of its parts. The plan knows them only by their norms."""

    def written(norm: str, lang: str, other: str, other_lang: str) -> str:
        known = table.lookup(other, other_lang, lang)
        return next((each.word for each in known if each.norm == norm), norm)

    typed = {each.spellings[0]: each.text for each in (*item.parts, item) if each.place}
    return [
        UsedTranslation(
            typed.get((used.source,))
            or written(used.source, used.source_lang, used.norm, used.lang),
            used.source_lang,
            written(used.norm, used.lang, used.source, used.source_lang),
            used.lang,
            used.confirmed,
        )
        for used in plan.translations(item)
    ]
