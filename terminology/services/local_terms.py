"""Adding synonyms and blocking terms. Documents follow with the next refresh."""

from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.roles import Visitor
from accounts.services import audit
from corpus.core.language_codes import language_code
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from terminology import lexicon
from terminology.core.readers.fields import clean_text
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus.name_index import name_key
from terminology.core.word_lists import Entry
from terminology.models import MAX_LOCAL_TERM_LENGTH, BlockedTerm, LocalTerm

_CANDIDATES_NAMED = 5


def add_term(
    user: Visitor | None, concept: str, lang: str, text: str, origin: str = LocalTerm.Origin.LOCAL
) -> LocalTerm:
    """Adds a synonym to a concept, which is given by its id or by a term of its own.

    Adding a term again changes nothing. A mined term that an admin adds becomes theirs, and so
    outlasts its proposal.
    """
    identity = {"concept": concept_id(concept), "lang": _language(lang), "text": term_text(text)}
    with transaction.atomic():
        term, created = LocalTerm.objects.get_or_create(
            {"origin": origin, "user": _account(user)}, **identity
        )
        if adopted := (term.origin, origin) == (LocalTerm.Origin.MINED, LocalTerm.Origin.LOCAL):
            term.origin, term.user = origin, _account(user)
            term.save(update_fields=["origin", "user"])
        if created or adopted:
            _changed(user, gettext_noop("add term"), term)
    return term


def block_term(user: Visitor | None, lang: str, text: str, concept: str = "") -> BlockedTerm:
    """Stops a term from naming a concept, or any concept if none is given."""
    concept = concept_id(concept) if concept.strip() else ""
    return _block(user, ConceptTerm(concept, _language(lang), term_text(text)))


def _block(user: Visitor | None, blocked: ConceptTerm) -> BlockedTerm:
    with transaction.atomic():
        term, created = BlockedTerm.objects.get_or_create(
            {"user": _account(user)}, **asdict(blocked)
        )
        if created:
            _changed(user, gettext_noop("block term"), term)
    return term


@transaction.atomic
def remove(user: Visitor | None, term: LocalTerm | BlockedTerm) -> None:
    """Takes a synonym or a blocked term off its list. Doing so again changes nothing."""
    deleted, _by_model = type(term).objects.filter(pk=term.pk).delete()
    if deleted:
        is_block = isinstance(term, BlockedTerm)
        _changed(
            user, gettext_noop("unblock term") if is_block else gettext_noop("remove term"), term
        )


def block_entry(user: Visitor | None, entry: Entry) -> None:
    """Blocks an entry of the word list in all its languages, even if its concept is not loaded."""
    with transaction.atomic():
        for blocked in lexicon.current().blocks_for(entry):
            _block(user, blocked)


def unblock_entry(user: Visitor | None, entry: Entry) -> None:
    """Removes the blocked terms that keep an entry of the word list out of use."""
    for term in lexicon.current().blocks_for(entry):
        concepts = (term.concept, entry.concepts[0], "")
        for row in BlockedTerm.objects.filter(concept__in=concepts, lang=term.lang, text=term.text):
            remove(user, row)


def _changed(user: Visitor | None, action: str, term: LocalTerm | BlockedTerm) -> None:
    audit.record(user, action, term)
    request_refresh()


def _account(user: Visitor | None) -> User | None:
    return user if isinstance(user, User) else None


def concept_id(given: str) -> str:
    """Returns the id of the concept with this id or term; raises a UserError unless it is one."""
    current = lexicon.current()
    given = clean_text(given)
    for id in map(current.thesaurus.resolve, (given, given.upper())):
        if id in current.thesaurus:
            return id
    ids = current.names.named(given)
    if not ids:
        raise UserError(_("No concept has the id or name “%(name)s”.") % {"name": given})
    if len(ids) > 1:
        lang = get_language() or "en"
        choices = (f"{id} ({current.thesaurus.name(id, lang)})" for id in ids[:_CANDIDATES_NAMED])
        raise UserError(
            _("“%(name)s” names several concepts. Give one of these ids: %(choices)s.")
            % {"name": given, "choices": ", ".join(choices)}
        )
    return ids[0]


def _language(given: str) -> str:
    code = language_code(given)
    if code is None:
        raise UserError(
            _("“%(name)s” is not a language; use a code such as de or en.") % {"name": given}
        )
    return code


def term_text(given: str) -> str:
    """The term as it is stored. Raises a UserError if it can be none."""
    text = clean_text(given)
    if not name_key(text) or len(text) > MAX_LOCAL_TERM_LENGTH:
        raise UserError(
            _("A term needs a letter or digit and has at most %(limit)d characters.")
            % {"limit": MAX_LOCAL_TERM_LENGTH}
        )
    return text
