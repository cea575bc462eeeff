"""Documents, annotation, exports and corrections over the REST API."""
