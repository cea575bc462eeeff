from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("retrieval", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="index",
            name="corpus_id",
            field=models.BigIntegerField(default=0),
        ),
    ]
