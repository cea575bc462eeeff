import django.db.models.deletion
from django.db import migrations, models

import accounts.message_fields


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_messages"),
        ("evaluation", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="goldset",
            options={
                "ordering": ["kind", "name", "pk"],
                "verbose_name": "gold set",
                "verbose_name_plural": "gold sets",
            },
        ),
        migrations.AlterModelOptions(
            name="label",
            options={
                "verbose_name": "sense label by a researcher",
                "verbose_name_plural": "sense labels by researchers",
            },
        ),
        migrations.AlterModelOptions(
            name="labelling",
            options={
                "ordering": ["-pk"],
                "verbose_name": "labelling of senses",
                "verbose_name_plural": "labellings of senses",
            },
        ),
        migrations.AlterModelOptions(
            name="occurrence",
            options={
                "ordering": ["pk"],
                "verbose_name": "occurrence drawn for labelling",
                "verbose_name_plural": "occurrences drawn for labelling",
            },
        ),
        migrations.RemoveField(
            model_name="goldset",
            name="judged_on",
        ),
        migrations.AddField(
            model_name="goldset",
            name="judged_corpus",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="judged_sets",
                to="corpus.corpus",
            ),
        ),
        migrations.AddField(
            model_name="labelling",
            name="adjudicating",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="labelling",
            name="gold_set",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="evaluation.goldset",
            ),
        ),
        migrations.AddField(
            model_name="labelling",
            name="job_number",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="occurrence",
            name="settled",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="occurrence",
            name="settled_by",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.AddField(
            model_name="occurrence",
            name="source",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="occurrences",
                to="corpus.document",
            ),
        ),
        migrations.AlterField(
            model_name="goldset",
            name="warnings",
            field=accounts.message_fields.MessagesJSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="result",
            name="problem",
            field=accounts.message_fields.MessageField(blank=True),
        ),
        migrations.CreateModel(
            name="GoldEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item", models.TextField()),
                ("lang", models.TextField(blank=True)),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_entries",
                        to="corpus.document",
                    ),
                ),
                (
                    "gold_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="evaluation.goldset",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry in a gold set",
                "verbose_name_plural": "entries in gold sets",
            },
        ),
    ]
