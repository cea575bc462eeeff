"""Turns stored runs into what people read: dashboards, errors in context, and files."""
