"""How the API reports bad input."""

from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from jobs.core.errors import UserError
from jobs.files import disk


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Django REST framework's exception handler, which also answers a UserError with 400."""
    if isinstance(error, UserError) and disk.ran_full(error):
        # Left to the middleware, which answers 507.
        return None
    return exception_handler(
        ParseError(str(error)) if isinstance(error, UserError) else error, context
    )
