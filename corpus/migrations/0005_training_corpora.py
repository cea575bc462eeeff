"""Lets the training corpora of bundles and downloads go on teaching, which is their only use."""

from typing import Any

from django.db import migrations


def allow_learning(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    loads = rows("jobs.Job").filter(kind__in=("load", "download"), state="done")
    for corpus in rows("corpus.Corpus").filter(public=False, searchable=False):
        makers = loads.filter(created_at__lte=corpus.created_at, finished_at__gte=corpus.created_at)
        lines = [line for job in makers for line in job.result.get("summary", "").splitlines()]
        # Files that were imported into it by other means may be confidential.
        added = rows("jobs.Job").filter(kind="import_corpus", arguments__name=corpus.name)
        if any(line.startswith(f"{corpus.name}, ") for line in lines) and not added.exists():
            corpus.learn_while_private = True
            corpus.save(update_fields=["learn_while_private"])
            action = "allowed learning from private corpus"
            rows("accounts.AuditEntry").create(username="", action=action, subject=corpus.name)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0004_imports_by_identity"), ("accounts", "0002_messages")]

    operations = [migrations.RunPython(allow_learning, migrations.RunPython.noop)]
