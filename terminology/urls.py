"""The addresses of the Terminology page, the word list, the link review and the terminology API."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from terminology.api.link_views import LinkViewSet
from terminology.api.views import (
    BlockedTermViewSet,
    ConceptDetail,
    ConceptList,
    LocalTermViewSet,
    ReleaseViewSet,
)
from terminology.models import BlockedTerm, LocalTerm
from terminology.views import links, overview, word_list

urlpatterns = [
    path("terminology/", overview.overview, name="terminology"),
    path("terminology/options/", overview.concept_options, name="concept-options"),
    path("terminology/upload/", overview.upload, name="terminology-upload"),
    path("terminology/releases/<int:pk>/roll-back/", overview.roll_back, name="release-roll-back"),
    path("terminology/synonyms/", overview.add_synonym, name="synonym-add"),
    path(
        "terminology/synonyms/<int:pk>/remove/",
        overview.remove_term,
        {"model": LocalTerm},
        name="synonym-remove",
    ),
    path("terminology/blocked/", overview.add_block, name="block-add"),
    path(
        "terminology/blocked/<int:pk>/remove/",
        overview.remove_term,
        {"model": BlockedTerm},
        name="block-remove",
    ),
    path("terminology/word-list/", word_list.listing, name="word-list"),
    path("links/", links.queue, name="link-review"),
    path("links/decide/", links.decide, name="link-review-decide"),
    path("links/undo/", links.undo, name="link-review-undo"),
]
router = SimpleRouter()
router.register("releases", ReleaseViewSet, basename="api-release")
router.register("local-terms", LocalTermViewSet, basename="api-local-term")
router.register("blocked-terms", BlockedTermViewSet, basename="api-blocked-term")
router.register("links", LinkViewSet, basename="api-link")
api_urlpatterns = [
    path("concepts/", ConceptList.as_view(), name="api-concepts"),
    path("concepts/<path:id>/", ConceptDetail.as_view(), name="api-concept"),
    *router.urls,
]
