"""Single occurrences of a term with given candidate senses, as sense gold sets hold them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace

from corpus.core.records.record import Version
from jobs.core.errors import UserError
from linguistics.messages import message
from wsd.core.annotator import Annotator
from wsd.core.formats.inputs import Fields, given_text, given_version
from wsd.core.mentions import Mention
from wsd.core.methods.context import Context


@dataclass(frozen=True)
class Instance:
    """An occurrence of a term in its text, with the senses to choose from.

    It has no place for the right answer, so no method can read that.
    """

    id: str | int
    lang: str
    text: str
    start: int
    end: int
    candidates: tuple[str, ...]
    # The journal. Gold sets store it under this name.
    subdomain: str = ""
    translation: Version | None = None


def given_instance(fields: Fields) -> Instance:
    """Checks a row as an instance, and raises a UserError with the cause of a fault."""
    given = given_text(fields)
    text = given.version.body or given.version.title
    start, end, candidates = (fields.get(name) for name in ("start", "end", "candidates"))
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        raise UserError(
            message(
                '"start" and "end" must mark a part of the text, from 0 to {length}',
                length=len(text),
            )
        )
    if not (candidates and isinstance(candidates, list) and {*map(type, candidates)} == {str}):
        raise UserError(message('"candidates" must be a list of concept ids'))
    translation = fields.get("translation")
    if not isinstance(translation, dict | None):
        raise UserError(message('"translation" must be an object with "lang" and "text"'))
    return Instance(
        *(given.id, given.version.lang, text, start, end),
        tuple(dict.fromkeys(candidates)),
        given.journal,
        given_version(translation) if translation else None,
    )


def pose(instance: Instance, annotator: Annotator, bilingual: bool) -> tuple[Context, Mention]:
    """Returns the instance as a disambiguator takes it: its annotated text, and a mention in that.

    Repeats of its words get the same candidates.
    """
    context = annotator.read(instance.text, instance.lang, instance.subdomain)
    tokens, words = context.tokens, instance.text[instance.start : instance.end]

    def mention_at(start: int) -> Mention:
        end = start + len(words)
        first, last = bisect_right(tokens.ends, start), bisect_left(tokens.starts, end)
        return Mention(start, end, first, last, instance.candidates, None)

    ends = set(tokens.ends)
    repeats = (
        s for s in tokens.starts if tokens.text.startswith(words, s) and s + len(words) in ends
    )
    posed = {start: mention_at(start) for start in (instance.start, *repeats)}
    others = [m for m in context.mentions if m.start not in posed or m.end > posed[m.start].end]
    translation = None
    if bilingual and instance.translation:
        translation = annotator.read(instance.translation.text, instance.translation.lang)
    mentions = sorted([*others, *posed.values()], key=lambda mention: mention.start)
    return replace(context, mentions=mentions, translation=translation), posed[instance.start]
