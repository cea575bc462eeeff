"""Makes `python -m muchmore_site` the `muchmore` command."""

from muchmore_site.cli import main

main()
