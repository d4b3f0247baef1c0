"""Misses and false catches on crowded halls: ours, a centre ray's and vertex rays'."""

from collections import Counter

import numpy as np

from pvpp_addon.model.hall import DOORS
from pvpp_addon.shapes.cut_outs.plan import FINEST_RESOLUTION
from pvpp_addon.sight.sight import sight_of
from tests.sight.crowded import crowded_hall
from tests.sight.reference import BruteForce, Reference
from tests.sight.see_through import see_through_halls

HALLS, SEE_THROUGH_HALLS = 16, 4


def main():
    stock_furniture()
    see_through_furniture()


def see_through_furniture():
    """The reference has the uncut meshes, and looks up the alpha at each hit."""
    for name, cut_outs in (("glass", False), ("glass and cut-outs", True)):
        counts = Counter()
        for seed in range(2000, 2000 + SEE_THROUGH_HALLS):
            uncut, layout = see_through_halls(seed, cut_outs, tumbled=seed % 4 == 3)
            dense = Reference(uncut, margin=FINEST_RESOLUTION)
            exact = Reference(uncut, BruteForce, margin=-FINEST_RESOLUTION)
            if_opaque = sight_of(uncut).looks(DOORS, layout.ghosts)
            for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items():
                for ghost in (ghost.id for ghost in layout.ghosts):
                    counts["verdicts"] += 1
                    if sighting := seen.get(ghost):
                        counts["seen"] += 1
                        counts["in the mirror"] += sighting.via == "mirror"
                        counts["only past clear faces"] += ghost not in if_opaque[door]
                        counts["false catches"] += not exact.is_proof(door, ghost, sighting.ray)
                    else:
                        counts["misses"] += dense.must_be_found(door, ghost)
        print(f"{name}: " + ", ".join(f"{count} {what}" for what, count in counts.items()))


def stock_furniture():
    counts = Counter()
    for seed in range(1000, 1000 + HALLS):
        layout = crowded_hall(seed, tumbled=seed % 4 == 3)
        dense, exact = Reference(layout), Reference(layout, BruteForce)
        for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items():
            for ghost in layout.ghosts:
                counts.update(_faults(dense, exact, door, ghost.id, seen.get(ghost.id)))
    print(f"{counts['verdicts']} verdicts, {counts['visible']} of them plainly visible ghosts")
    for method in ("ours", "centre ray", "vertex rays"):
        misses, false_catches = counts[method, "miss"], counts[method, "false catch"]
        print(f"  {method:12} {misses:5} misses {false_catches:5} false catches")


def _faults(dense, exact, door, ghost, sighting):
    """The simple methods are given the mirror too: they also aim at the ghost's image."""
    vertices, eye = dense.bodies[ghost].vertices, dense.keyhole.eye(door)
    centre = (vertices.min(axis=0) + vertices.max(axis=0))[None] / 2
    claims = {"ours": [sighting.ray[1]] if sighting else []}
    for method, points in (("centre ray", centre), ("vertex rays", vertices)):
        aims = np.concatenate(list(dense.images(points)))
        claims[method] = aims[dense.sees(door, ghost, aims - eye)]

    visible = dense.must_be_found(door, ghost)
    yield from ("verdicts", "visible") if visible else ("verdicts",)
    for method, aims in claims.items():
        if visible and not len(aims):
            yield method, "miss"
        # Ours must hold its own proof. The others are right if the ghost shows at all.
        excused = visible and method != "ours"
        if (
            len(aims)
            and not excused
            and not any(exact.is_proof(door, ghost, (eye, a)) for a in aims)
        ):
            yield method, "false catch"


if __name__ == "__main__":
    main()
