"""The addresses of the Terminology page and of the terminology API."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from terminology import views
from terminology.api.views import (
    BlockedTermViewSet,
    ConceptDetail,
    ConceptList,
    LocalTermViewSet,
    ReleaseViewSet,
)
from terminology.models import BlockedTerm, LocalTerm

urlpatterns = [
    path("terminology/", views.overview, name="terminology"),
    path("terminology/options/", views.concept_options, name="concept-options"),
    path("terminology/upload/", views.upload, name="terminology-upload"),
    path("terminology/releases/<int:pk>/roll-back/", views.roll_back, name="release-roll-back"),
    path("terminology/synonyms/", views.add_synonym, name="synonym-add"),
    path(
        "terminology/synonyms/<int:pk>/remove/",
        views.remove_term,
        {"model": LocalTerm},
        name="synonym-remove",
    ),
    path("terminology/blocked/", views.add_block, name="block-add"),
    path(
        "terminology/blocked/<int:pk>/remove/",
        views.remove_term,
        {"model": BlockedTerm},
        name="block-remove",
    ),
]
router = SimpleRouter()
router.register("releases", ReleaseViewSet, basename="api-release")
router.register("local-terms", LocalTermViewSet, basename="api-local-term")
router.register("blocked-terms", BlockedTermViewSet, basename="api-blocked-term")
api_urlpatterns = [
    path("concepts/", ConceptList.as_view(), name="api-concepts"),
    path("concepts/<path:id>/", ConceptDetail.as_view(), name="api-concept"),
    *router.urls,
]
