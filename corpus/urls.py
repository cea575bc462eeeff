from django.urls import path
from rest_framework.routers import SimpleRouter

from corpus import upload_urls
from corpus.api.corpora import CorpusViewSet
from corpus.views import corpora, deletions

urlpatterns = [
    path("corpora/", corpora.corpus_list, name="corpora"),
    path("corpora/<str:name>/access/", corpora.set_access, name="corpus-access"),
    path("corpora/<str:name>/delete/", deletions.delete_corpus, name="corpus-delete"),
    path("corpora/<str:name>/settings/", corpora.edit_settings, name="corpus-settings"),
    path("corpus-documents/<int:pk>/delete/", deletions.delete_document, name="document-delete"),
    *upload_urls.urlpatterns,
]
router = SimpleRouter()
router.register("corpora", CorpusViewSet, basename="api-corpus")
api_urlpatterns = [*router.urls, *upload_urls.api_urlpatterns]
