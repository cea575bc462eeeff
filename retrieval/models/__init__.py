"""The rows of retrieval: the state of the indexes, and saved searches."""

from retrieval.models.index import Index, IndexedDocument
from retrieval.models.saved_searches import SavedSearch

__all__ = ["Index", "IndexedDocument", "SavedSearch"]
