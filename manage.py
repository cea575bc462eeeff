#!/usr/bin/env python
from muchmore_site.cli import main

if __name__ == "__main__":
    main()
