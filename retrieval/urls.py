from django.urls import path

from retrieval import api, views
from retrieval.concept_page import concept_page

urlpatterns = [
    path("", views.search, name="search"),
    path("concepts/<path:id>/", concept_page, name="concept"),
]
api_urlpatterns = [path("search/", api.SearchView.as_view(), name="api-search")]
