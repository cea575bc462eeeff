"""The routes of the review pages, the word translations and their API."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from mining.api import translations as translations_api
from mining.api import views as api
from mining.views import review, translations

urlpatterns = [
    path("review/", review.queue, name="review"),
    path("review/decide/", review.decide, name="review-decide"),
    path("review/undo/", review.undo, name="review-undo"),
    path("review/accept-passing/", review.accept_passing, name="review-accept-passing"),
    path("review/mine/", review.mine, name="review-mine"),
    path("review/<int:pk>/", review.correct, name="review-correct"),
    path("review/<int:pk>/concepts/", review.concept_choices, name="review-concepts"),
    path("translations/", translations.words, name="translations"),
    path("translations/correct/", translations.correct, name="translations-correct"),
    path("translations/undo/", translations.undo, name="translations-undo"),
]
router = SimpleRouter()
router.register("proposals", api.ProposalViewSet, basename="api-proposal")
router.register("translations", translations_api.TranslationViewSet, basename="api-translation")
router.register(
    "translation-corrections",
    translations_api.TranslationCorrectionViewSet,
    basename="api-translation-correction",
)
api_urlpatterns = router.urls
