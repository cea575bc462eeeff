"""The Terminology page, the word list and the review of links."""
