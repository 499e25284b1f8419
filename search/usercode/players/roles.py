"""Decides which of a user's functions makes the move."""

from search.engine.player import Role
from search.engine.settings import USER_SEARCHES, Settings
from search.process.errors import CodeError
from search.usercode.loading import Contents

ASKING_FOR_A_SEARCH = frozenset({"algorithm", "depth", "nodes", "level"})
"""With one of these settings, a file's evaluation goes before its `choose`."""


def role_of(settings: Settings, has_user_features: bool, file: Contents | None) -> Role:
    """`file` is the one that `settings.code` names."""
    if settings.choose or settings.evaluate:
        return Role.CHOOSE if settings.choose else Role.EVALUATE
    if file and (name := settings.function):
        if name not in file.names:
            raise CodeError.at(file.path, f"it defines no {name}.")
        return Role.HOMEWORK if name in USER_SEARCHES else Role(name)
    if file is None or has_user_features:
        return Role.WEIGHTS
    can_judge = "evaluate" in file.names or bool(file.features)
    if "choose" in file.names and not (can_judge and ASKING_FOR_A_SEARCH & settings.given().keys()):
        return Role.CHOOSE
    if "evaluate" in file.names:
        return Role.EVALUATE
    if file.names.intersection(USER_SEARCHES):
        return Role.HOMEWORK
    if file.features or "Position" in file.names:
        return Role.WEIGHTS
    raise CodeError.at(
        file.path, "it defines no evaluate, choose, agent, minimax, alphabeta or @search.feature."
    )


def plays_by_itself(file: Contents) -> bool:
    """Whether its own search makes its moves, when it is given no other setting."""
    try:
        return role_of(Settings(), False, file).has_user_search
    except CodeError:
        return False
