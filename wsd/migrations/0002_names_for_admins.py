from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("wsd", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="correction",
            options={
                "ordering": ["pk"],
                "verbose_name": "correction by a curator",
                "verbose_name_plural": "corrections by curators",
            },
        ),
    ]
