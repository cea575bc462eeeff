from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mining", "0003_translation_corrections"),
    ]

    operations = [
        migrations.AddField(
            model_name="proposal",
            name="filter_version",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="proposal",
            name="doubt",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
    ]
