"""The part of a terminology that an import keeps."""

import re
from dataclasses import dataclass

from jobs.core.errors import UserError
from linguistics.messages import joined
from terminology.core.readers.fields import language

_ITEM = re.compile(r"[^\s,;]+")


@dataclass(frozen=True)
class Selection:
    """The languages and UMLS sources to keep. An empty set keeps everything."""

    languages: frozenset[str] = frozenset()
    # UMLS source abbreviations.
    sources: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, languages: str = "", sources: str = "") -> "Selection":
        """Reads lists as people type them, such as `de, ENG` and `msh mshger`."""
        try:
            codes = frozenset(map(language, _ITEM.findall(languages)))
        except ValueError as error:
            raise UserError(joined("", [str(error), "."])) from None
        return cls(codes, frozenset(_ITEM.findall(sources.upper())))

    def has_language(self, lang: str) -> bool:
        """Tells whether terms in this language are kept."""
        return not self.languages or lang in self.languages

    def has_source(self, source: str) -> bool:
        """Tells whether rows from this UMLS source are kept."""
        return not self.sources or source.upper() in self.sources

    def __str__(self) -> str:
        return ", ".join((*sorted(self.languages), *sorted(self.sources)))
