from django.urls import path
from rest_framework.routers import SimpleRouter

from wsd.api import views
from wsd.log_redaction import discreet
from wsd.views import pages

urlpatterns = [
    path("annotate/", pages.paste_page, name="paste"),
    path("corrections/in/<int:pk>/", pages.correct, name="correct"),
    path("corrections/<int:pk>/withdraw/", pages.withdraw_correction, name="correction-withdraw"),
]
router = SimpleRouter()
router.register("corrections", views.CorrectionViewSet, basename="api-correction")
api_urlpatterns = [
    path("annotate/", discreet(views.Annotate.as_view())),
    path("annotations/", views.Export.as_view(), name="api-annotations"),
    path("documents/", views.DocumentList.as_view()),
    path("documents/<str:corpus>/<path:id>/", views.DocumentDetail.as_view()),
    *router.urls,
]
