"""The site that joins the apps: settings, routes, the command and the refresh."""
