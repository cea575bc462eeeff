from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from evaluation.gold import api, labelling_views, views

urlpatterns = [
    path("gold-sets/", views.gold_sets, name="gold-sets"),
    re_path(
        r"^gold-sets/new/(?P<kind>annotation|senses|retrieval)/$", views.upload, name="gold-upload"
    ),
    path("gold-sets/<int:pk>/", views.gold_set, name="gold-set"),
    path("gold-sets/<int:pk>/origin/", views.state_origin, name="gold-set-origin"),
    path("gold-sets/<int:pk>/delete/", views.delete, name="gold-set-delete"),
    path("labelling/", labelling_views.labellings, name="labelling"),
    path("labelling/<int:pk>/", labelling_views.terms, name="labelling-terms"),
    path("labelling/<int:pk>/<int:occurrence_pk>/", labelling_views.label, name="label"),
    path("labelling/<int:pk>/adjudicate/", labelling_views.adjudicate, name="adjudicate"),
    path("labelling/<int:pk>/<int:occurrence_pk>/settle/", labelling_views.settle, name="settle"),
    path("labelling/<int:pk>/gold-set/", labelling_views.make_gold_set, name="labelling-gold-set"),
    path("labelling/<int:pk>/delete/", labelling_views.delete, name="labelling-delete"),
]
router = SimpleRouter()
router.register("gold-sets", api.GoldSetViewSet, basename="api-gold-set")
router.register("labellings", api.LabellingViewSet, basename="api-labelling")
api_urlpatterns = router.urls
