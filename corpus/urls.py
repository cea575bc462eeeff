from django.urls import path
from rest_framework.routers import SimpleRouter

from corpus import api, preview_page, views

urlpatterns = [
    path("corpora/", views.corpus_list, name="corpora"),
    path("corpora/<str:name>/access/", views.set_access, name="corpus-access"),
    path("corpora/<str:name>/delete/", views.delete_corpus, name="corpus-delete"),
    path("corpus-uploads/<int:pk>/", preview_page.preview_upload, name="corpus-upload"),
    path("corpus-imports/<int:pk>/", views.import_report, name="corpus-report"),
]
router = SimpleRouter()
router.register("corpora", api.CorpusViewSet, basename="api-corpus")
api_urlpatterns = [
    *router.urls,
    path("corpus-imports/<int:pk>/skipped/", api.SkippedRecords.as_view(), name="api-skipped"),
]
