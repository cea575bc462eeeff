"""Links stored sets and samples to the corpora and documents that they name.

It is apart from the change of the tables, which PostgreSQL refuses in one transaction with it.
"""

from typing import Any

from django.db import migrations


def link(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    def documents(corpus: int | None) -> dict[str, int]:
        return dict(rows("corpus.Document").filter(corpus=corpus).values_list("external_id", "pk"))

    entries, corpora = rows("evaluation.GoldEntry"), rows("corpus.Corpus")
    for pk in list(rows("evaluation.GoldSet").values_list("pk", flat=True)):
        gold_set = rows("evaluation.GoldSet").get(pk=pk)
        if gold_set.kind == "retrieval":
            gold_set.judged_corpus = corpora.filter(name=gold_set.items["corpus"]).first()
            gold_set.save(update_fields=["judged_corpus"])
            judged = gold_set.items["judgements"].values()
            ids = {(id, ""): id for grades in judged for id in grades}
        elif gold_set.sampled_from_id:
            # An instance's id is its document's, a hyphen and a number.
            ids = {(row["id"], row["lang"]): row["id"].rpartition("-")[0] for row in gold_set.items}
            made_from = {"name": gold_set.name, "corpus": gold_set.sampled_from_id, "closed": True}
            rows("evaluation.Labelling").filter(**made_from).update(gold_set=pk)
        else:
            continue
        keys = documents(gold_set.judged_corpus_id or gold_set.sampled_from_id)
        made = [
            entries.model(gold_set_id=pk, item=item, lang=lang, document_id=keys.get(id))
            for (item, lang), id in ids.items()
        ]
        entries.bulk_create(made, batch_size=200)
    for labelling in rows("evaluation.Labelling"):
        keys = documents(labelling.corpus_id)
        occurrences = rows("evaluation.Occurrence").filter(labelling=labelling)
        for id in set(occurrences.values_list("document", flat=True)):
            occurrences.filter(document=id).update(source=keys.get(id))


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_follow_identity")]
    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
