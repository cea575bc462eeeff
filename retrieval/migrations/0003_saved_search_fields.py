from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("retrieval", "0002_index_per_corpus")]

    operations = [
        migrations.RenameField("savedsearch", "seen", "last_key"),
        migrations.RenameField("savedsearch", "seen_before", "last_key_before"),
        migrations.AddField("savedsearch", "corpora", models.JSONField(default=list)),
        migrations.AddField("savedsearch", "seen", models.JSONField(default=dict)),
        migrations.AddField("savedsearch", "seen_before", models.JSONField(default=dict)),
    ]
