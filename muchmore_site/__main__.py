from muchmore_site.cli import main

main()
