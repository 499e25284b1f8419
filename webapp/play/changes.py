"""A game's state as it differs from the one that a tab has. `connection.js` joins the two."""

from webapp.frames import Json


def changes(old: Json, new: Json) -> Json:
    """The fields that differ. `frames` follow the first `kept_frames` of the old ones."""
    before, frames = old.get("frames", []), new["frames"]
    pairs = enumerate(zip(before, frames, strict=False))
    kept = next((at for at, (a, b) in pairs if a != b), min(len(before), len(frames)))
    changed = {name: it for name, it in new.items() if name not in old or old[name] != it}
    changed["clock"] = new["clock"]  # A reading is news even if it is the same as the last.
    return changed | {"kept_frames": kept, "frames": frames[kept:]}


def with_changes(old: Json, changed: Json) -> Json:
    """What a client in Python makes of them."""
    new = old | changed
    new["frames"] = old.get("frames", [])[: new.pop("kept_frames")] + changed["frames"]
    return new
