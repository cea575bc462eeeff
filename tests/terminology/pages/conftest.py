from tests.terminology.pages.linked import home, linked_home, word_lists  # noqa: F401
