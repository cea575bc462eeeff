"""The routes of the review pages and their API."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from mining import views
from mining.api import views as api

urlpatterns = [
    path("review/", views.queue, name="review"),
    path("review/decide/", views.decide, name="review-decide"),
    path("review/undo/", views.undo, name="review-undo"),
    path("review/accept-passing/", views.accept_passing, name="review-accept-passing"),
    path("review/mine/", views.mine, name="review-mine"),
    path("review/<int:pk>/", views.correct, name="review-correct"),
    path("review/<int:pk>/concepts/", views.concept_choices, name="review-concepts"),
]
router = SimpleRouter()
router.register("proposals", api.ProposalViewSet, basename="api-proposal")
api_urlpatterns = router.urls
