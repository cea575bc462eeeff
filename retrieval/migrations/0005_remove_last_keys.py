from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the conversion: PostgreSQL alters no table whose rows have checks pending.
    dependencies = [("retrieval", "0004_saved_searches_by_corpus")]

    operations = [
        migrations.RemoveField("savedsearch", "last_key"),
        migrations.RemoveField("savedsearch", "last_key_before"),
    ]
