from django.urls import path

from corpus.api.uploads import SkippedRecords
from corpus.views import uploads

urlpatterns = [
    path("corpus-uploads/<int:pk>/", uploads.preview_upload, name="corpus-upload"),
    path("corpus-imports/<int:pk>/", uploads.import_report, name="corpus-report"),
]

api_urlpatterns = [
    path("corpus-imports/<int:pk>/skipped/", SkippedRecords.as_view(), name="api-skipped"),
]
