from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0002_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="labelling",
            name="closed",
            field=models.BooleanField(default=False),
        ),
    ]
