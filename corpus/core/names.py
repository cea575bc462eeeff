"""What a corpus may be called. The name goes into addresses and command lines."""

import re
import unicodedata

from corpus.core import limits
from jobs.core.errors import UserError
from linguistics.messages import message

_NAME = re.compile(r"\w[\w .()-]*")


def corpus_name(text: str) -> str:
    """The name trimmed and in composed form; a `UserError` if no corpus may have it."""
    name = unicodedata.normalize("NFC", text.strip())
    if len(name) > limits.NAME_CHARACTERS or not _NAME.fullmatch(name):
        raise UserError(
            message(
                "A corpus name has 1 to {n:,} letters, digits, spaces, dots, "
                "hyphens or round brackets, and starts with a letter or digit.",
                n=limits.NAME_CHARACTERS,
            )
        )
    return name
