from django.urls import path

from retrieval import api, views

urlpatterns = [path("", views.search, name="search")]
api_urlpatterns = [path("search/", api.SearchView.as_view(), name="api-search")]
