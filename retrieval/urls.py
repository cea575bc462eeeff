"""The routes of retrieval's pages and API."""

from django.urls import path

from retrieval.api import views
from retrieval.services.exports import FORMATS
from retrieval.views import saved_searches, search
from retrieval.views.concept import concept_page
from retrieval.views.document import document_page
from retrieval.views.similar import similar_page
from retrieval.views.synonym import synonym_page
from wsd.log_redaction import redact_errors

urlpatterns = [
    path("", redact_errors(search.search), name="search"),
    *(
        path(
            f"results.{format}",
            redact_errors(search.search),
            {"format": format},
            f"results-{format}",
        )
        for format in FORMATS
    ),
    path("saved/", redact_errors(saved_searches.saved_page), name="saved-searches"),
    path("saved/<int:pk>/new/", redact_errors(saved_searches.show_new), name="saved-search-new"),
    path("saved/<int:pk>/delete/", saved_searches.delete, name="saved-search-delete"),
    path("synonym/", redact_errors(synonym_page), name="synonym-from-search"),
    path("similar/<str:corpus>/<path:id>/", similar_page, name="similar"),
    path("documents/<str:corpus>/<path:id>/", redact_errors(document_page), name="document"),
    path("concepts/<path:id>/", concept_page, name="concept"),
]
api_urlpatterns = [
    path("search/", redact_errors(views.SearchView.as_view()), name="api-search"),
    path("search/export/", redact_errors(views.ExportView.as_view())),
    path(
        "search/completions/",
        redact_errors(views.CompletionsView.as_view()),
        name="api-completions",
    ),
    path("similar/<str:corpus>/<path:id>/", views.SimilarView.as_view()),
    path("saved-searches/", redact_errors(views.SavedSearchesView.as_view())),
    path("saved-searches/<int:pk>/", views.SavedSearchView.as_view()),
    path("saved-searches/<int:pk>/seen/", redact_errors(views.SeenView.as_view())),
]
