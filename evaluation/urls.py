from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from evaluation import api, views
from evaluation.core.measures import Kind
from evaluation.gold import urls as gold

urlpatterns = [
    path("evaluation/", views.overview, name="evaluation"),
    path("evaluation/start/", views.start, name="evaluation-start"),
    re_path(rf"^evaluation/(?P<kind>{'|'.join(Kind)})/$", views.dashboard, name="evaluation-kind"),
    path("evaluation/runs/<int:pk>/", views.dashboard, name="evaluation-run"),
    path("evaluation/results/<int:pk>/", views.result, name="evaluation-result"),
    path("evaluation/results/<int:pk>/compare/", views.compare, name="evaluation-compare"),
    *gold.urlpatterns,
]
router = SimpleRouter()
router.register("evaluation/runs", api.RunViewSet, basename="api-evaluation-run")
router.register("evaluation/results", api.ResultViewSet, basename="api-evaluation-result")
api_urlpatterns = [*router.urls, *gold.api_urlpatterns]
