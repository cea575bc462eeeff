from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("retrieval", "0005_remove_last_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="index",
            name="replaced",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="index",
            name="stamp",
            field=models.CharField(default="", max_length=40),
        ),
    ]
