"""What an admin can choose about how files are read, and what they do to stored documents."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

# For some fields, the name of the column to read them from, or "" for none.
ColumnMapping = Mapping[str, str]
# In place of a name: find the column by its name, whatever the corpus remembers.
BY_NAME = "*"


class Existing(StrEnum):
    """What becomes of the parts of a stored document that its new record lacks."""

    KEEP = "keep"
    # Its empty fields are cleared; versions in other languages stay.
    CLEAR = "clear"
    REPLACE = "replace"


@dataclass(frozen=True)
class Choices:
    """The choices of one import. The defaults lose nothing."""

    columns: ColumnMapping = field(default_factory=dict)
    # The number of the tables' header row, from 1; if None, it is looked for.
    header_row: int | None = None
    existing: str = Existing.KEEP.value
    # The admin vouches that a known id stands for the same work, however the texts differ.
    same_ids: bool = False
    # By file name, or under "" for all text files, the encoding to use instead of the detected one.
    encodings: Mapping[str, str] = field(default_factory=dict)

    def matching(self, remembered: ColumnMapping) -> dict[str, str]:
        """The chosen columns, and for the other fields those that the corpus remembers."""
        chosen = set(filter(None, self.columns.values()))
        both = {name: each for name, each in remembered.items() if each not in chosen}
        both.update(self.columns)
        return {name: column for name, column in both.items() if column != BY_NAME}
