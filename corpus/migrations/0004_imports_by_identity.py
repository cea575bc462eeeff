"""Binds stored import jobs and uploads to their corpus, and marks imports that stopped halfway."""

from typing import Any

from django.db import migrations

# No corpus has this key.
DELETED = 0


def bind(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    corpora = {corpus.name: corpus for corpus in rows("corpus.Corpus")}
    writers = set(rows("corpus.Receipt").values_list("corpus", "job_number"))
    deletions = rows("jobs.Job").filter(kind="delete_corpus", state="done")
    deleted_at = {job.arguments.get("name"): job.finished_at for job in deletions.order_by("pk")}
    for job in rows("jobs.Job").filter(kind="import_corpus").order_by("pk"):
        name = job.arguments.get("name")
        corpus = corpora.get(name)
        last_write = job.finished_at if job.state == "done" else job.created_at
        if corpus and (corpus.created_at <= last_write or (corpus.pk, job.pk) in writers):
            job.arguments["corpus"] = corpus.pk
            if job.state == "done" and job.arguments.get("columns"):
                corpus.columns |= job.arguments["columns"]
                corpus.save(update_fields=["columns"])
        elif job.state != "done" and (deleted_at.get(name) or job.created_at) > job.created_at:
            job.arguments["corpus"] = DELETED
        job.save(update_fields=["arguments"])
    for corpus in corpora.values():
        later = rows("corpus.Upload").filter(name=corpus.name, created_at__gte=corpus.created_at)
        later.update(corpus=corpus)
    for receipt in rows("corpus.Receipt").filter(finished=False):
        rows("corpus.PartialImport").create(
            corpus_id=receipt.corpus_id,
            files_digest=receipt.files_digest,
            job_number=receipt.job_number,
            traced=False,
        )


class Migration(migrations.Migration):
    dependencies = [("corpus", "0003_partial_imports"), ("jobs", "0002_messages")]

    operations = [migrations.RunPython(bind, migrations.RunPython.noop)]
