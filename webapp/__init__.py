"""The web app and the command line, built on the `search` package."""
