from django.urls import path

from retrieval import api, saved_pages, views
from retrieval.concept_page import concept_page
from retrieval.document_page import document_page
from retrieval.exporting import FORMATS
from retrieval.similar_page import similar_page
from wsd.discretion import discreet

urlpatterns = [
    path("", discreet(views.search), name="search"),
    *(
        path(f"results.{format}", discreet(views.search), {"format": format}, f"results-{format}")
        for format in FORMATS
    ),
    path("saved/", discreet(saved_pages.saved_searches), name="saved-searches"),
    path("saved/<int:pk>/new/", discreet(saved_pages.show_new), name="saved-search-new"),
    path("saved/<int:pk>/delete/", saved_pages.delete, name="saved-search-delete"),
    path("similar/<str:corpus>/<path:id>/", similar_page, name="similar"),
    path("documents/<str:corpus>/<path:id>/", discreet(document_page), name="document"),
    path("concepts/<path:id>/", concept_page, name="concept"),
]
api_urlpatterns = [
    path("search/", discreet(api.SearchView.as_view()), name="api-search"),
    path("search/export/", discreet(api.ExportView.as_view())),
    path("search/completions/", discreet(api.CompletionsView.as_view()), name="api-completions"),
    path("similar/<str:corpus>/<path:id>/", api.SimilarView.as_view()),
    path("saved-searches/", discreet(api.SavedSearchesView.as_view())),
    path("saved-searches/<int:pk>/", api.SavedSearchView.as_view()),
    path("saved-searches/<int:pk>/seen/", discreet(api.SeenView.as_view())),
]
