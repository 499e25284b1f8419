"""`python -m webapp` is the `plyglass` command."""

from webapp.cli import main

if __name__ == "__main__":
    main()
