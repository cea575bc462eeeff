"""Saved searches name corpora by key, and have seen only those that their owners can search."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

# No corpus has this key.
DELETED = 0


def convert(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # The model as it was then has fields that it lacks today.
    searches: Any = apps.get_model("retrieval", "SavedSearch").objects.using(
        editor.connection.alias
    )
    corpora = apps.get_model("corpus", "Corpus").objects.using(editor.connection.alias)
    keys = dict(corpora.values_list("name", "pk"))
    for saved in searches.select_related("user"):
        visible = corpora.filter(searchable=True)
        if not saved.user.is_superuser:
            visible = visible.filter(Q(public=True) | Q(groups__user=saved.user_id))
        seen = [str(key) for key in visible.values_list("pk", flat=True)]
        pairs = parse_qsl(saved.parameters)
        # Unlike `save`, this leaves `seen_at` alone.
        searches.filter(pk=saved.pk).update(
            parameters=urlencode([pair for pair in pairs if pair[0] != "corpus"]),
            corpora=sorted({keys.get(value, DELETED) for name, value in pairs if name == "corpus"}),
            seen=dict.fromkeys(seen, saved.last_key),
            seen_before=dict.fromkeys(seen, saved.last_key_before),
        )


class Migration(migrations.Migration):
    dependencies = [("retrieval", "0003_saved_search_fields"), ("corpus", "0001_initial")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
