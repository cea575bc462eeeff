"""What the terminology API takes and gives."""

from django.core.exceptions import ValidationError
from rest_framework import serializers

from jobs.core.errors import UserError
from terminology.core.readers.selection import Selection
from terminology.core.thesaurus.categories import Category
from terminology.models import MAX_LOCAL_TERM_LENGTH, LocalTerm, Release
from terminology.services.concepts import IMPORTED
from terminology.services.releases import IMPORT_TITLES

MAX_QUERY_LENGTH = 500
MAX_LIST_LENGTH = 2000


def check_languages(languages: str) -> None:
    """Validates a list such as "de, en", for the upload form and the API alike."""
    try:
        Selection.parse(languages)
    except UserError as error:
        raise ValidationError(str(error)) from None


class ConceptQuerySerializer(serializers.Serializer):
    """The language in which to describe a concept."""

    lang = serializers.CharField(
        required=False, allow_blank=True, help_text="The language of `name` and `definition`."
    )


class LookUpSerializer(ConceptQuerySerializer):
    """What to look up, and the language of the answer."""

    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_QUERY_LENGTH,
        help_text="An id, or the beginning of a term in any language.",
    )


class ConceptSummarySerializer(serializers.Serializer):
    """A concept's id, names, category and tree numbers."""

    id = serializers.CharField()
    name = serializers.CharField()
    names = serializers.DictField(child=serializers.CharField(), help_text="By language.")
    category = serializers.ChoiceField([category.value for category in Category])
    tree_numbers = serializers.ListField(
        child=serializers.CharField(), help_text="Its places in MeSH's trees, such as C14.280.434."
    )


class DefinitionSerializer(serializers.Serializer):
    """A definition, in the language asked for if the concept has one in it."""

    lang = serializers.CharField()
    text = serializers.CharField()


class TermSerializer(serializers.Serializer):
    """One of a concept's terms, with where it came from."""

    lang = serializers.CharField()
    text = serializers.CharField()
    preferred = serializers.BooleanField()
    narrower = serializers.BooleanField(help_text="Names something filed under the concept.")
    broader = serializers.BooleanField(help_text="Names something wider that is filed with it.")
    related = serializers.BooleanField(help_text="Names something that is only related to it.")
    origin = serializers.ChoiceField([IMPORTED, *LocalTerm.Origin.values])
    file = serializers.CharField(source="source", help_text="Empty unless imported.")
    blocked = serializers.BooleanField()


class PartnerSerializer(serializers.Serializer):
    """A concept that indexers often gave to the same records."""

    concept = ConceptSummarySerializer()
    records = serializers.IntegerField(help_text="Public records indexed with both concepts.")


class LinkSerializer(serializers.Serializer):
    """What a code or wording of another vocabulary means in MeSH."""

    key = serializers.CharField()
    subject = serializers.CharField(help_text="The id of the code or wording.")
    code = serializers.CharField(help_text="Empty for a wording.")
    name = serializers.CharField()
    vocabulary = serializers.CharField(help_text="A code's system, or a wording's file.")
    type = serializers.CharField(
        help_text="How the subject stands to the targets: same, narrower, broader or combination."
    )
    targets = ConceptSummarySerializer(many=True)
    source = serializers.CharField(help_text="What gave the link.")  # type: ignore[assignment]
    confidence = serializers.FloatField()


class ConceptSerializer(ConceptSummarySerializer):
    """A concept with its definition, terms, neighbours and links."""

    definition = DefinitionSerializer(allow_null=True)
    terms = TermSerializer(many=True)
    parents = ConceptSummarySerializer(many=True)
    children = ConceptSummarySerializer(many=True)
    related = ConceptSummarySerializer(many=True)
    coindexed = PartnerSerializer(many=True)
    codes = LinkSerializer(many=True, help_text="The codes that are linked to it, closest first.")
    brands = serializers.ListField(child=serializers.CharField())
    drug_classes = ConceptSummarySerializer(many=True, help_text="By pharmacological action.")
    drugs = ConceptSummarySerializer(many=True, help_text="Those that have it as their class.")
    linked_to = LinkSerializer(many=True, help_text="For a code, its own links.")


class ReleaseSerializer(serializers.ModelSerializer):
    """An imported terminology or co-indexing file, with its counts and state."""

    state = serializers.CharField(help_text="live, superseded or withdrawn.")
    terms = serializers.DictField(child=serializers.IntegerField(), help_text="By language.")

    class Meta:
        model = Release
        fields = [
            *("id", "name", "format", "digest", "version", "licence", "sample", "state"),
            *("selection", "successor", "concepts", "terms", "records", "pairs", "imported_at"),
        ]


class ReleaseUploadSerializer(serializers.Serializer):
    """Files to import, and which part of them to keep."""

    kind = serializers.ChoiceField(list(IMPORT_TITLES), default="terminology")
    files = serializers.ListField(child=serializers.FileField(), allow_empty=False)
    version = serializers.CharField(default="", allow_blank=True, max_length=100)
    licence = serializers.CharField(default="", allow_blank=True, max_length=2000)
    languages = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_LIST_LENGTH,
        validators=[check_languages],
        help_text="Keeps only terms in these languages, such as `de,en`.",
    )
    sources = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_LIST_LENGTH,
        help_text="Keeps only these sources of UMLS, such as `MSH,MSHGER`.",
    )


class TermChangeSerializer(serializers.Serializer):
    """The fields that local and blocked terms share."""

    id = serializers.IntegerField(read_only=True)
    lang = serializers.CharField(max_length=30)
    text = serializers.CharField(max_length=MAX_LOCAL_TERM_LENGTH)
    user = serializers.CharField(read_only=True, allow_null=True)
    created_at = serializers.DateTimeField(read_only=True)


class LocalTermSerializer(TermChangeSerializer):
    """A synonym or abbreviation that an admin or mining added to a concept."""

    concept = serializers.CharField(
        max_length=MAX_QUERY_LENGTH, help_text="An id, or a term of exactly one concept."
    )
    origin = serializers.CharField(read_only=True, help_text="local or mined.")


class BlockedTermSerializer(TermChangeSerializer):
    """A term that is not taken for one concept, or for any."""

    concept = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_QUERY_LENGTH, help_text="Empty: every sense."
    )
