"""The search API's parameters and answers."""

from rest_framework import serializers

from corpus.core.language_codes import language_code
from retrieval.core.reading import MAX_CHARACTERS
from retrieval.searching import PAGE_SIZE

MAX_PAGE_SIZE = 200


class SearchParametersSerializer(serializers.Serializer):
    q = serializers.CharField(help_text=f"The first {MAX_CHARACTERS} characters are read.")
    lang = serializers.CharField(
        default="", allow_blank=True, help_text="The query's language; detected if left out."
    )
    corpus = serializers.CharField(default="", allow_blank=True, help_text="A corpus's name.")
    page = serializers.IntegerField(default=1, min_value=1)
    page_size = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)

    def validate_lang(self, value: str) -> str:
        code = language_code(value) if value else ""
        if code is None:
            raise serializers.ValidationError("Give a language code such as de or en.")
        return code


class QuerySenseSerializer(serializers.Serializer):
    id = serializers.CharField()
    names = serializers.DictField(child=serializers.CharField())
    category = serializers.CharField()


class QueryItemSerializer(serializers.Serializer):
    kind = serializers.CharField(
        help_text="concept, word, phrase, prefix, pmid or doi; between them: and, or, not, ( or )."
    )
    text = serializers.CharField()
    concepts = QuerySenseSerializer(many=True)
    part_concepts = QuerySenseSerializer(many=True, help_text="Found in a word's parts.")
    title_only = serializers.BooleanField()


class QueryReadingSerializer(serializers.Serializer):
    text = serializers.CharField(source="reading.text")
    lang = serializers.CharField(source="reading.lang")
    items = QueryItemSerializer(many=True, source="chips")
    malformed = serializers.BooleanField(
        source="reading.malformed", help_text="The syntax was ignored and the words searched."
    )
    shortened = serializers.BooleanField(source="reading.shortened")


class SearchMarkSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class SnippetSerializer(serializers.Serializer):
    text = serializers.CharField()
    start = serializers.IntegerField(help_text="Its offset in the title, a newline and the body.")
    marks = SearchMarkSerializer(many=True, help_text="Offsets in the snippet's text.")


class HitSerializer(serializers.Serializer):
    id = serializers.CharField(source="document.external_id")
    corpus = serializers.CharField(source="document.corpus.name")
    lang = serializers.CharField(source="preview.lang", help_text="Of the title and snippet.")
    title = serializers.CharField(source="preview.title.text")
    score = serializers.FloatField(help_text="1 to 2 for a full match, 0 to 1 for a partial one.")
    full_match = serializers.BooleanField(source="full")
    missing = serializers.ListField(
        child=serializers.CharField(), help_text="The query's items that a partial match lacks."
    )
    title_marks = SearchMarkSerializer(many=True, source="preview.title.marks")
    snippet = SnippetSerializer(source="preview.snippet")
    languages = serializers.ListField(child=serializers.CharField())
    journal = serializers.CharField(source="document.subdomain")
    year = serializers.IntegerField(source="document.year", allow_null=True)
    pmid = serializers.CharField(source="document.pmid")
    doi = serializers.CharField(source="document.doi")
    retracted = serializers.BooleanField(source="document.retracted")
    sample = serializers.BooleanField(source="document.corpus.sample", help_text="Made-up text.")
    url = serializers.CharField(source="document.get_absolute_url")


class SearchResultsSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Documents that match the whole query.")
    partial_count = serializers.IntegerField(help_text="Those that match a part; listed after.")
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    query = QueryReadingSerializer()
    results = HitSerializer(many=True)


class SearchProblemSerializer(serializers.Serializer):
    detail = serializers.CharField()
