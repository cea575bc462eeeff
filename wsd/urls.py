from django.urls import path
from rest_framework.routers import SimpleRouter

from wsd import api, views
from wsd.discretion import discreet

urlpatterns = [
    path("annotate/", views.paste_page, name="paste"),
    path("corrections/in/<int:pk>/", views.correct, name="correct"),
    path("corrections/<int:pk>/withdraw/", views.withdraw_correction, name="correction-withdraw"),
]
router = SimpleRouter()
router.register("corrections", api.CorrectionViewSet, basename="api-correction")
api_urlpatterns = [
    path("annotate/", discreet(api.Annotate.as_view())),
    path("annotations/", api.Export.as_view(), name="api-annotations"),
    path("documents/", api.DocumentList.as_view()),
    path("documents/<str:corpus>/<path:id>/", api.DocumentDetail.as_view()),
    *router.urls,
]
