"""Keys under which related spellings meet, within a language and across languages."""

from linguistics.cognates import skeleton
from linguistics.memo import Memo

STEM_LETTERS = 6

# "Insuffizienz" and "insufficiency".
cognate_of: Memo[str, str] = Memo(skeleton)
# "Pankreas" and "pancreatic".
stem_of: Memo[str, str] = Memo(lambda key: cognate_of[key][:STEM_LETTERS] if key.isalpha() else key)
