"""What a researcher can do to gold sets, from the pages and the API alike."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.utils.translation import gettext as _

from accounts import audit
from accounts.roles import Role, Visitor, has_role
from corpus.core import limits
from corpus.core.records import Version
from corpus.models import Corpus
from evaluation.core.gold_faults import some_of
from evaluation.core.gold_files import GOLD_BYTES, read_annotated_texts, read_sense_instances
from evaluation.core.gold_topics import read_judged_topics
from evaluation.gold.storing import Content, absent_documents, content_fields, judged_documents
from evaluation.models import GoldSet, Labelling
from jobs import uploads
from jobs.core.errors import FileError, UserError


def upload_texts(
    user: Visitor,
    kind: str,
    files: Sequence[File],
    lang: str = "",
    trees: tuple[str, ...] = (),
    **fields: Any,
) -> GoldSet:
    with _on_disk(files) as paths:
        if kind == GoldSet.Kind.SENSES:
            return add(user, read_sense_instances(paths, lang), **fields)
        return add(user, read_annotated_texts(paths, lang, trees), **fields)


def upload_topics(
    user: Visitor, corpus: Corpus, qrels: File, topics: Mapping[str, File], **fields: Any
) -> GoldSet:
    with _on_disk([qrels, *topics.values()]) as (qrels_path, *paths):
        by_lang = dict(zip(topics, paths, strict=True))
        content, warnings = read_judged_topics(corpus.name, by_lang, qrels_path)
    absent = absent_documents(content)
    if len(absent) == len(judged_documents(content)):
        cause = f"none of its documents ({some_of(absent)}) is in the corpus {corpus}"
        raise FileError(qrels_path.name, cause)
    return add(user, content, warnings=warnings, **fields)


def add(user: Visitor, content: Content, name: str, **fields: Any) -> GoldSet:
    gold_set = GoldSet(name=name, user_id=user.pk, **fields, **content_fields(content))
    if GoldSet.objects.visible_to(user).filter(name=name, kind=gold_set.kind).exists():
        raise UserError(_("There is already a gold set called %(name)s.") % {"name": name})
    gold_set.save()
    audit.record(user, "added gold set", gold_set)
    return gold_set


def state_origin(user: Visitor, gold_set: GoldSet, **changes: Any) -> None:
    """`changes` may hold `origin`, `credit` and `topic_origins`."""
    has_topics = gold_set.kind == GoldSet.Kind.RETRIEVAL
    for lang in changes.get("topic_origins", ()):
        if not (has_topics and lang in gold_set.languages):
            raise UserError(_("The set has no topics in language %(lang)s.") % {"lang": lang})
    for field, value in changes.items():
        setattr(gold_set, field, value)
    gold_set.save(update_fields=changes)
    audit.record(user, "stated origin of gold set", gold_set)


def is_owner(user: Visitor, made: GoldSet | Labelling) -> bool:
    return has_role(user, Role.ADMIN) or (user.is_authenticated and made.user_id == user.pk)


def delete(user: Visitor, made: GoldSet | Labelling) -> None:
    if not is_owner(user, made):
        raise PermissionDenied
    audit.record(user, f"deleted {made._meta.verbose_name}", made)
    made.delete()


def as_json_lines(gold_set: GoldSet) -> str:
    """Texts and instances in the form that an upload takes; topics as a single object."""
    rows = gold_set.items if isinstance(gold_set.items, list) else [gold_set.items]
    return "".join(json.dumps(_exported(row), ensure_ascii=False) + "\n" for row in rows)


def _exported(row: dict[str, Any]) -> dict[str, Any]:
    if not row.get("translation"):
        return row
    version = Version(**row["translation"])
    return {**row, "translation": {"lang": version.lang, "text": version.text}}


@contextmanager
def _on_disk(files: Sequence[File]) -> Iterator[list[Path]]:
    if sum(file.size for file in files) > GOLD_BYTES:
        message = _("The upload is over the limit of %(limit)s.")
        raise UserError(message % {"limit": limits.in_megabytes(GOLD_BYTES)})
    names = uploads.store(files)
    try:
        yield uploads.paths(names)
    finally:
        uploads.discard(names)
