import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EvaluationRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("corpus", "corpus"),
                            ("senses", "senses"),
                            ("annotation", "annotation"),
                            ("retrieval", "retrieval"),
                            ("mining", "mining"),
                        ],
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("job_number", models.PositiveBigIntegerField()),
                ("seed", models.PositiveBigIntegerField()),
                ("code_version", models.TextField()),
                ("terminology", models.JSONField()),
                ("corpora", models.JSONField()),
                ("settings", models.JSONField()),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="GoldSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("annotation", "Annotation"),
                            ("senses", "Senses"),
                            ("retrieval", "Retrieval"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("people", "labelled by people"),
                            ("automatic", "labelled automatically"),
                            ("model-translated", "model-translated"),
                            ("model-labelled", "model-labelled"),
                            ("made-up", "made-up sample"),
                            ("unstated", "origin not stated"),
                        ],
                        default="unstated",
                        max_length=20,
                    ),
                ),
                ("topic_origins", models.JSONField(blank=True, default=dict)),
                ("credit", models.TextField(blank=True)),
                ("digest", models.CharField(max_length=64)),
                ("sample", models.BooleanField(default=False)),
                ("bundled", models.BooleanField(default=False)),
                ("judged_on", models.CharField(blank=True, max_length=80)),
                ("languages", models.JSONField(default=list)),
                ("size", models.PositiveIntegerField(default=0)),
                ("items", models.JSONField()),
                ("warnings", models.JSONField(blank=True, default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "sampled_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_sets",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Labelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("lang", models.CharField(max_length=10)),
                ("seed", models.PositiveIntegerField()),
                ("closed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labellings",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.TextField()),
                ("document", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("candidates", models.JSONField()),
                ("subdomain", models.TextField(blank=True)),
                ("translation", models.JSONField(blank=True, null=True)),
                (
                    "labelling",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="evaluation.labelling",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dataset", models.TextField(blank=True)),
                ("gold", models.JSONField(default=dict)),
                ("corpora", models.JSONField(default=list)),
                ("overlap", models.JSONField(default=list)),
                ("lang", models.TextField(blank=True)),
                ("system", models.TextField(blank=True)),
                ("slice", models.TextField(blank=True)),
                ("problem", models.TextField(blank=True)),
                ("size", models.PositiveIntegerField(default=0)),
                ("measured", models.JSONField(default=dict)),
                ("items", models.JSONField(default=list)),
                ("counts", models.JSONField(default=dict)),
                ("cases", models.JSONField(default=list)),
                ("trec_run", models.TextField(blank=True)),
                (
                    "gold_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="evaluation.goldset",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="evaluation.evaluationrun",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.CharField(max_length=150)),
                ("concept", models.TextField(blank=True)),
                (
                    "occurrence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="evaluation.occurrence",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("occurrence", "username"), name="one_label_per_person"
                    )
                ],
            },
        ),
    ]
