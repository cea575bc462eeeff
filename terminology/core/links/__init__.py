"""Links from other vocabularies to MeSH: keeping them, applying them and handing them on."""

# From this confidence on, a link is used without review.
SURE = 0.9
# Below this, a link is not worth a curator's time.
DOUBTFUL = 0.5
# The source of a link that says no more than annotating its subject's words does.
OWN_WORDS = "own words"
