"""How large a request may be, and the answer to one that is larger."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from corpus.core import limits
from linguistics.messages import Message, message
from muchmore_site.operations.outages import answer

View = Callable[[HttpRequest], HttpResponse]
# Room for the form around an upload.
UPLOAD_REQUEST_BYTES = limits.UPLOAD_BYTES + limits.MEGABYTE


def body_limit(content_type: str) -> int:
    """The most bytes that a request of this type may carry. Only uploads may be large."""
    carries_files = content_type.lower().startswith("multipart/form-data")
    return UPLOAD_REQUEST_BYTES if carries_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def refuse_oversized(get_response: View) -> View:
    """Middleware that answers 413 and names the limit. A declared size is refused unread."""

    def check(request: HttpRequest) -> HttpResponse:
        reason = _excess(request)
        return answer(request, reason, 413) if reason else get_response(request)

    return check


def _excess(request: HttpRequest) -> Message | None:
    declared = request.headers.get("Content-Length", "")
    limit = body_limit(request.content_type or "")
    if declared.isdecimal() and int(declared) > limit:
        return _upload_too_large() if limit == UPLOAD_REQUEST_BYTES else _data_too_large()
    try:
        _parsed = request.GET, request.POST
    except RequestDataTooBig:
        return _data_too_large()
    except TooManyFieldsSent:
        return message(
            "The request is over the limit of {limit:,} fields.",
            limit=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
        )
    except TooManyFilesSent:
        return message(
            "The upload is over the limit of {limit:,} files. Put them into a zip file.",
            limit=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        )
    return None


def _upload_too_large() -> Message:
    return message(
        "The upload is over the limit of {limit:,} MB. Zip or split the files.",
        limit=limits.UPLOAD_BYTES // limits.MEGABYTE,
    )


def _data_too_large() -> Message:
    return message(
        "The request is over the limit of {limit:,.1f} MB. Only uploaded files may be larger.",
        limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE / limits.MEGABYTE,
    )
