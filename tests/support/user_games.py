"""Games as users write them: the shipped examples, and some that the product has never seen."""

from tests.support.data import PROJECT

EXAMPLES = {it: str(PROJECT / "examples" / f"{it}.py") for it in ("othello", "kalah", "connect_n")}
UNSEEN_FOLDER = PROJECT / "tests" / "support" / "games"
UNSEEN = {it.stem: str(it) for it in sorted(UNSEEN_FOLDER.glob("*.py"))}
OWN = EXAMPLES | UNSEEN
