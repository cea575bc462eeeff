"""The WSGI application, for a server such as gunicorn."""

import os

from django.core.wsgi import get_wsgi_application

from muchmore_site.home import register_process

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "muchmore_site.settings")
application = get_wsgi_application()
register_process("portal")
