LINES = [set(it) for it in ("123", "456", "789", "147", "258", "369", "159", "357")]


def measure(position, side):
    own, empty = set(position[side::2]), set("123456789") - set(position)
    return {
        "center": "5" in own,
        "corners": len(own & set("1379")),
        "threats": sum(any(line - own == {cell} for line in LINES) for cell in empty),
    }
