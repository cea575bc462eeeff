"""Which corpus an import job writes to, and on what terms.

A job names its corpus by key, or by name if it is to create it. It never changes who may read a
corpus that exists: that is done when a person asks for it, by `agree`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import transaction

from accounts.roles import Visitor
from accounts.services import audit
from corpus.core.names import corpus_name
from corpus.models import Corpus
from corpus.services import corpora
from jobs.core.errors import UserError
from jobs.models import Job, State
from linguistics.messages import message


@dataclass(frozen=True)
class ImportTarget:
    """What was agreed for an import. The fields are arguments of its job."""

    name: str
    # The key; None for a corpus that did not exist yet.
    corpus: int | None = None
    # Whether the records may become public. A new corpus is then public.
    public: bool | None = None
    # These are for a new corpus only.
    searchable: bool | None = None
    learn_while_private: bool = False
    sample: bool = False


def check(requested: ImportTarget) -> Corpus | None:
    """The corpus of that name, if any. Refuses what would publish records unasked."""
    name = corpus_name(requested.name)
    corpus = Corpus.objects.filter(name=name).first()
    if corpus is None:
        corpora.refuse_lookalike(name)
    elif corpus.public and not requested.public:
        raise UserError(
            message(
                "{name} is public. Tick “Public” (--public, or public = true in the API and in a "
                "bundle) to add to it, or choose another name.",
                name=name,
            )
        )
    else:
        check_access(corpus, requested)
    return corpus


def bind(requested: ImportTarget) -> ImportTarget:
    """The terms for the job, which leave a corpus that exists as it is."""
    corpus = check(requested)
    return replace(
        requested, name=corpus_name(requested.name), corpus=corpus.pk if corpus else None
    )


@transaction.atomic
def agree(user: Visitor | None, requested: ImportTarget) -> ImportTarget:
    """Like `bind`, but changes a corpus that exists as wished: now, and with an audit entry."""
    target = bind(requested)
    if corpus := Corpus.objects.filter(pk=target.corpus or 0).first():
        if requested.public:
            corpora.set_public(user, corpus, True)
        elif requested.learn_while_private:
            corpora.set_learning(user, corpus, True)
        if requested.searchable is not None:
            corpora.set_searchable(user, corpus, requested.searchable)
    return target


def find(job: Job, target: ImportTarget) -> Corpus | None:
    """The corpus that was agreed on, if it still fits the terms; None if it is to be created."""
    if target.corpus is not None:
        corpus = Corpus.objects.filter(pk=target.corpus).first()
        if corpus is None:
            raise deleted(target.name)
    elif corpus := Corpus.objects.filter(name=target.name).first():
        is_ours = Corpus.objects.filter(pk=corpus.pk, receipt__job_number=job.pk).exists()
        if corpus.created_at > job.created_at and not is_ours:
            raise UserError(
                message(
                    "A corpus called {name} was created after this import was agreed, so nothing "
                    "was added to it. Start a new import if the files belong there.",
                    name=target.name,
                )
            )
        _pin(job, target.name, corpus)
    else:
        corpora.refuse_lookalike(target.name)
        return None
    check_access(corpus, target)
    return corpus


def check_access(corpus: Corpus, target: ImportTarget) -> None:
    """Refuses records for a corpus in which more people could read them than was agreed."""
    if corpus.sample != target.sample:
        raise UserError(
            message(
                "Sample texts and real ones cannot share {name}; choose another name.", name=corpus
            )
        )
    if corpus.public and not target.public:
        raise UserError(
            message(
                "{name} is public now, and these records were meant for a private corpus. "
                "Make it private and try again, or import them anew as public.",
                name=corpus,
            )
        )


def deleted(name: str) -> UserError:
    """The error for an import whose corpus is gone."""
    return UserError(message("The corpus {name} was deleted. Start a new import.", name=name))


@transaction.atomic
def create(job: Job, target: ImportTarget) -> Corpus:
    """Creates the corpus, and binds the job to it, with those that wait on the same terms."""
    flags = _flags(asdict(target))
    corpus = Corpus.objects.create(name=target.name, **flags)
    if corpus.public and not corpus.sample:
        audit.record(job.user, "created public corpus", corpus)
    if corpus.learn_while_private:
        audit.record(job.user, "allowed learning from private corpus", corpus)
    _pin(job, target.name, corpus)
    for waiting in Job.objects.filter(state=State.QUEUED, lane=job.lane):
        given = waiting.arguments
        is_import = waiting.kind == "import_corpus" and given.get("name") == target.name
        terms = given if is_import else given.get("targets", {}).get(target.name)
        if terms and terms.get("corpus") is None and _flags(terms) == flags:
            _pin(waiting, target.name, corpus)
    return corpus


def _flags(terms: Mapping[str, Any]) -> dict[str, bool]:
    public = bool(terms.get("public"))
    return {
        "public": public,
        "searchable": terms.get("searchable") is not False,
        "learn_while_private": bool(terms.get("learn_while_private")) and not public,
        "sample": bool(terms.get("sample")),
    }


def agreed(job: Job, name: str, **defaults: Any) -> dict[str, Any]:
    """The terms for one corpus of a job that imports several, as arguments of `import_corpus`."""
    return {"name": name, **defaults, **job.arguments.get("targets", {}).get(name, {})}


def corpora_of(job: Job) -> list[int]:
    """The keys of the corpora that the job is bound to."""
    terms = [job.arguments, *job.arguments.get("targets", {}).values()]
    return [each["corpus"] for each in terms if each.get("corpus") is not None]


def _pin(job: Job, name: str, corpus: Corpus) -> None:
    if job.kind == "import_corpus":
        job.arguments["corpus"] = corpus.pk
    else:
        job.arguments.setdefault("targets", {}).setdefault(name, {})["corpus"] = corpus.pk
    job.save(update_fields=["arguments"])
