"""The admin's pages for corpora, uploads and deletions."""
