"""How large an import may be. docs/formats.md states the same figures."""

from linguistics.messages import message

MEGABYTE = 1024 * 1024

UPLOAD_BYTES = 1024 * MEGABYTE
# A file that is streamed: XML and JSON Lines.
UNPACKED_BYTES = 16 * 1024 * MEGABYTE
# A file that is held in memory as a whole: tables and parallel text.
TEXT_BYTES = 512 * MEGABYTE
# All archives of one import together. A full UMLS release is the largest real one.
ARCHIVE_BYTES = 64 * 1024 * MEGABYTE
ARCHIVE_MEMBERS = 200_000
ARCHIVE_DEPTH = 3
WORKBOOK_CELLS = 50_000_000
# Excel's own limit.
SHEET_ROWS = 1_048_576
# The XML that holds a Word file's text.
DOCX_BYTES = 64 * MEGABYTE
PDF_PAGES = 10_000
LINE_BYTES = 16 * MEGABYTE
DOCUMENT_CHARACTERS = 1_000_000
ID_CHARACTERS = 200
NAME_CHARACTERS = 80


def in_megabytes(size: int) -> str:
    """A number of bytes as a message, such as "512 MB"."""
    return message("{size:,.0f} MB", size=size / MEGABYTE)


def too_large_unpacked(limit: int) -> str:
    """The cause to give for a file or an archive that unpacks to over `limit` bytes."""
    return message("unpacked, it is over the limit of {limit}; split it", limit=in_megabytes(limit))
