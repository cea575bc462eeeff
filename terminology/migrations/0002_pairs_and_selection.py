from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("terminology", "0001_initial")]

    operations = [
        migrations.AddField("release", "pairs", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("release", "selection", models.TextField(blank=True)),
    ]
