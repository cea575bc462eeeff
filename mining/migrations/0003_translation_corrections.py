from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mining", "0002_names_for_admins"),
    ]

    operations = [
        migrations.CreateModel(
            name="TranslationCorrection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lang", models.CharField(max_length=2)),
                ("foreign", models.CharField(max_length=100)),
                ("english", models.CharField(max_length=100)),
                ("right", models.BooleanField()),
                ("decided_by", models.CharField(blank=True, max_length=150)),
                ("decided_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "corrected translation",
                "verbose_name_plural": "corrected translations",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("lang", "foreign", "english"), name="one_word_pair"
                    )
                ],
            },
        ),
    ]
