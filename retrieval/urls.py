"""The routes of retrieval's pages and API."""

from django.urls import path

from retrieval.api import views
from retrieval.services.exports import FORMATS
from retrieval.views import saved_searches, search
from retrieval.views.concept import concept_page
from retrieval.views.document import document_page
from retrieval.views.similar import similar_page
from wsd.log_redaction import discreet

urlpatterns = [
    path("", discreet(search.search), name="search"),
    *(
        path(f"results.{format}", discreet(search.search), {"format": format}, f"results-{format}")
        for format in FORMATS
    ),
    path("saved/", discreet(saved_searches.saved_page), name="saved-searches"),
    path("saved/<int:pk>/new/", discreet(saved_searches.show_new), name="saved-search-new"),
    path("saved/<int:pk>/delete/", saved_searches.delete, name="saved-search-delete"),
    path("similar/<str:corpus>/<path:id>/", similar_page, name="similar"),
    path("documents/<str:corpus>/<path:id>/", discreet(document_page), name="document"),
    path("concepts/<path:id>/", concept_page, name="concept"),
]
api_urlpatterns = [
    path("search/", discreet(views.SearchView.as_view()), name="api-search"),
    path("search/export/", discreet(views.ExportView.as_view())),
    path("search/completions/", discreet(views.CompletionsView.as_view()), name="api-completions"),
    path("similar/<str:corpus>/<path:id>/", views.SimilarView.as_view()),
    path("saved-searches/", discreet(views.SavedSearchesView.as_view())),
    path("saved-searches/<int:pk>/", views.SavedSearchView.as_view()),
    path("saved-searches/<int:pk>/seen/", discreet(views.SeenView.as_view())),
]
