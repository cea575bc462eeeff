from django.urls import path

from corpus.api.partial_imports import PartialImportList, SettlePartialImport
from corpus.api.uploads import SkippedRecords
from corpus.views import partial_imports, uploads

urlpatterns = [
    path("corpus-uploads/<int:pk>/", uploads.preview_upload, name="corpus-upload"),
    path("corpus-imports/<int:pk>/", uploads.import_report, name="corpus-report"),
    path(
        "corpus-imports/partial/<int:pk>/",
        partial_imports.partial_import,
        name="corpus-partial-import",
    ),
]

api_urlpatterns = [
    path("corpus-imports/<int:pk>/skipped/", SkippedRecords.as_view(), name="api-skipped"),
    path("corpus-imports/partial/", PartialImportList.as_view(), name="api-partial-imports"),
    path(
        "corpus-imports/partial/<int:pk>/", SettlePartialImport.as_view(), name="api-partial-import"
    ),
]
