"""Hypothesis strategies that spoil good input."""

from hypothesis import strategies as st

AWKWARD = [
    *[
        "",
        " ",
        "\0",
        "\ud800",
        "\ufeff",
        "²",
        "٣",
        "%",
        "%00",
        "../..",
        "<b>",
        "'",
        '"',
        "\\",
        "\r\n",
    ],
    *["-1", "0", "1e308", "1e-999", "NaN", "inf", "9" * 30, "9" * 5000, "4" * 50, "1_0", "0x10"],
    *"[](){},:=&-x.K*#",
    *["[" * 3000, "(" * 3000, "{" * 3000, '{"weights":' * 1500, "x" * 30_000, "1 " * 10_000],
    *[
        "checkers",
        "B:W:B",
        "W:WK1:BK1",
        "B:W33:B0",
        "best",
        "puct",
        "default",
        "&depth=60",
        "&threads=2",
    ],
]
fragments = st.sampled_from(AWKWARD) | st.text(max_size=6)
numbers = st.sampled_from([-1, 0, 1, 7, 64, 2**31, 2**63, -(2**70), 10**400]) | st.floats()
junk = st.recursive(
    st.none() | st.booleans() | numbers | fragments | st.just(["4"] * 2500),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(fragments, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def spoiled_text(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(fragments) + text[start + draw(st.integers(0, 3)) :]
    return text


@st.composite
def spoiled(draw, good):
    """`good` with one part wrong, so that the input gets past the first check."""
    if isinstance(good, bytes):
        text = draw(spoiled_text(good.decode()))
        return text.encode(draw(st.sampled_from(["utf-8", "utf-16", "latin-1"])), "replace")
    if draw(st.integers(0, 7)) == 7:
        return draw(junk)
    if isinstance(good, dict) and good:
        key = draw(st.sampled_from(list(good)))
        if draw(st.integers(0, 7)) == 7:
            return {draw(fragments) if it == key else it: value for it, value in good.items()}
        return good | {key: draw(spoiled(good[key]))}
    if isinstance(good, list) and good:
        return [*good[:-1], draw(spoiled(good[-1]))]
    if isinstance(good, str):
        return draw(fragments | spoiled_text(good))
    return draw(numbers if isinstance(good, int | float) else junk)
