"""`plyglass examples`."""

from pathlib import Path

import click

from search.files.writing import write_whole
from webapp.cli.files import writing

PACKAGE = Path(__file__).parent.parent
PLACES = (PACKAGE / "examples", PACKAGE.parent / "examples")
"""In an installed package, and in a clone."""


@click.command()
@click.argument("folder", default="examples", type=click.Path(file_okay=False, path_type=Path))
def examples(folder: Path) -> None:
    """Copy the starter file, the notebook, the bot and the example games into FOLDER.

    FOLDER is `examples` by default. A file that is already there is kept.
    """
    source = next(it for it in PLACES if it.is_dir())
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for file in sorted(filter(Path.is_file, source.iterdir())):
            if (copy := folder / file.name).exists():
                click.echo(f"{copy} is already there, and was kept")
            else:
                write_whole(copy, file.read_bytes())
                click.echo(copy)
