from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("mining", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="decision",
            options={
                "verbose_name": "review step that can be undone",
                "verbose_name_plural": "review steps that can be undone",
            },
        ),
        migrations.AlterModelOptions(
            name="evidence",
            options={
                "verbose_name": "frequency of a proposed term",
                "verbose_name_plural": "frequencies of proposed terms",
            },
        ),
        migrations.AlterModelOptions(
            name="examplepair",
            options={
                "verbose_name": "example sentence for a proposed term",
                "verbose_name_plural": "example sentences for proposed terms",
            },
        ),
        migrations.AlterModelOptions(
            name="proposal",
            options={"verbose_name": "proposed term", "verbose_name_plural": "proposed terms"},
        ),
    ]
