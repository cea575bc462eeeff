from django.urls import path
from rest_framework.routers import SimpleRouter

from corpus import api, views

urlpatterns = [
    path("corpora/", views.corpus_list, name="corpora"),
    path("corpora/<str:name>/access/", views.set_access, name="corpus-access"),
    path("corpora/<str:name>/delete/", views.delete_corpus, name="corpus-delete"),
]
router = SimpleRouter()
router.register("corpora", api.CorpusViewSet, basename="api-corpus")
api_urlpatterns = router.urls
