from xml.etree import ElementTree

from search import Board, Branch, Engine, Info


def test_a_result_displays_as_a_table_of_its_moves():
    engine = Engine(algorithm="minimax", depth=1, evaluate=lambda it: -int(it.last_move))
    page = ElementTree.fromstring(f"<a>{engine.choose(Board('connect-four'))._repr_html_()}</a>")
    rows = [[cell.text for cell in row] for row in page.iter("tr")]
    assert rows[1:] == [[str(it), f"+{it}.00", str(it)] for it in range(7, 0, -1)]
    assert "<i>" not in Info(move="<i>", pv=["<i>"])._repr_html_()


def test_a_tree_displays_as_bars_as_wide_as_their_work():
    tree = Branch("", 8, [Branch("<a", 2), Branch("b", 6, [Branch("c", 3)])])
    picture = ElementTree.fromstring(tree._repr_svg_())
    bars = {it[0].text: (it[1].get("x"), it[1].get("width")) for it in picture}
    assert bars == {
        "all: 8": ("0.0", "720.0"),
        "<a: 2": ("0.0", "180.0"),
        "b: 6": ("180.0", "540.0"),
        "b c: 3": ("180.0", "270.0"),
    }
