from typing import Any

import django.utils.timezone
from django.db import migrations, models


def date_requests(apps: Any, editor: Any) -> None:
    """A release was requested when its job was queued, or at the latest when it went live."""
    database = editor.connection.alias
    releases = apps.get_model("terminology", "Release").objects.using(database)
    releases.update(requested_at=models.F("imported_at"))
    jobs = apps.get_model("jobs", "Job").objects.using(database)
    for job in jobs.filter(kind__in=("import_terminology", "import_coindexing")):
        releases.filter(pk__in=job.result.get("releases", ())).update(requested_at=job.created_at)


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("terminology", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="blockedterm",
            options={
                "ordering": ["-pk"],
                "verbose_name": "blocked term",
                "verbose_name_plural": "blocked terms",
            },
        ),
        migrations.AlterModelOptions(
            name="localterm",
            options={
                "ordering": ["-pk"],
                "verbose_name": "local synonym",
                "verbose_name_plural": "local synonyms",
            },
        ),
        migrations.AlterModelOptions(
            name="release",
            options={
                "ordering": ["rank", "pk"],
                "verbose_name": "terminology file",
                "verbose_name_plural": "terminology files",
            },
        ),
        migrations.AddField(
            model_name="release",
            name="requested_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RunPython(date_requests, migrations.RunPython.noop),
    ]
