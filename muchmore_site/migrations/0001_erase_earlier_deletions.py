"""Has the next refresh wipe what earlier deletions left in the home's files."""

from typing import Any

from django.db import migrations

from linguistics.messages import message

# No corpus has this key, and those that were deleted are no longer known.
UNKNOWN_CORPUS = 0


def erase_earlier_deletions(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    jobs = apps.get_model("jobs", "Job").objects.using(alias)
    deletions = jobs.filter(kind__in=("delete_corpus", "remove_starter"), attempt__gt=0)
    if not deletions.exists():
        return
    apps.get_model("corpus", "Erasure").objects.using(alias).create(corpus_id=UNKNOWN_CORPUS)
    notice = message("The details were removed together with deleted documents.")
    imports = jobs.filter(kind__in=("import_corpus", "load", "download"))
    for deletion in deletions.filter(kind="delete_corpus", state="done"):
        name = deletion.arguments["name"]
        for job in imports.filter(finished_at__lte=deletion.finished_at):
            summaries = job.result.get("summary", "").splitlines()
            if job.arguments.get("name") == name or any(
                line.startswith(f"{name}, ") for line in summaries
            ):
                for argument in ("paths", "uploads", "columns"):
                    job.arguments.pop(argument, None)
                job.result = {"summary": notice} if job.state == "done" else {}
                job.error = job.error and notice
                job.save(update_fields=["arguments", "result", "error"])


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_messages"), ("jobs", "0002_messages")]
    operations = [migrations.RunPython(erase_earlier_deletions, migrations.RunPython.noop)]
