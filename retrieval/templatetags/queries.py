"""Writing queries in templates."""

from django import template

from retrieval.core.syntax import concept_query

register = template.Library()
register.filter(concept_query)
