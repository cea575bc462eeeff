from django.urls import path

from wsd import api, views

urlpatterns = [path("documents/<str:corpus>/<path:id>/", views.document_page, name="document")]
api_urlpatterns = [
    path("annotate/", api.Annotate.as_view()),
    path("documents/", api.DocumentList.as_view()),
    path("documents/<str:corpus>/<path:id>/", api.DocumentDetail.as_view()),
]
