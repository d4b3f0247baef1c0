"""Answers that owe nothing to the sight module: dense Embree rays, and plain float64 ones."""

import numpy as np
from embreex import mesh_construction, rtcore_scene

from pvpp_addon.shapes.catalogue import bodies_of, shape_of, shape_set

MUST_FIND = 0.001
MUST_PROVE = 0.00002
# Of a grid of equilateral triangles. Any disc that must be found holds one of its points.
GRID_SPACING = 0.85 * MUST_FIND


class Embree:
    def __init__(self, triangles):
        self._scene = rtcore_scene.EmbreeScene()
        mesh_construction.TriangleMesh(self._scene, triangles.astype(np.float32))

    def first_hits(self, origins, directions):
        """The distance (infinity for a miss) and the triangle of each ray's first hit."""
        origins = np.broadcast_to(origins, directions.shape).astype(np.float32, order="C")
        hits = self._scene.run(origins, directions.astype(np.float32, order="C"), output=1)
        return np.where(hits["primID"] >= 0, hits["tfar"], np.inf), hits["primID"]

    def bare_pass(self, origins, directions):
        return self._scene.run(origins, directions)


class BruteForce:
    """Every ray against every triangle, in float64."""

    def __init__(self, triangles):
        corner = triangles[:, 0]
        first, second = triangles[:, 1] - corner, triangles[:, 2] - corner
        self._normals = np.cross(first, second)
        self._offsets = (corner * self._normals).sum(axis=1)
        self._edges = [np.hstack([edge, np.cross(corner, edge)]).T for edge in (second, -first)]

    def first_hits(self, origins, directions):
        origins = np.broadcast_to(origins, directions.shape)
        lines = np.hstack([np.cross(origins, directions), directions])
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = -1 / (directions @ self._normals.T)
            s, t = (lines @ edges * scale for edges in self._edges)
            distances = (origins @ self._normals.T - self._offsets) * scale
            hit = (s >= -1e-12) & (t >= -1e-12) & (s + t <= 1 + 1e-12) & (distances > 0)
        distances = np.where(hit, distances, np.inf)
        return distances.min(axis=1), distances.argmin(axis=1)


class PastClear:
    """Rays that look up the alpha wherever they hit a texture, and go on if it is low.

    It knows nothing of `clear_faces`. With a `margin`, in cells, it gives the benefit of the doubt
    near the alpha's edge: a hit stops a ray if the texture is opaque anywhere within a positive
    margin, or everywhere within a negative one.
    """

    def __init__(self, caster, triangles, shapes, margin):
        self._triangles, self._margin = triangles, margin
        self._materials = []
        self._slots, self._uvs = np.full(len(triangles), -1), np.zeros_like(triangles[:, :, :2])
        start = 0
        for shape in shapes:
            look, stop = shape.appearance, start + len(shape.mesh.triangles)
            if look.materials:
                self._slots[start:stop] = np.where(
                    shape.mesh.glass, -1, look.slots + len(self._materials)
                )
                self._materials += look.materials
            if len(look.uvs):
                self._uvs[start:stop] = look.uvs.reshape(-1, 3, 2)
            start = stop
        # Plain faces are cast apart: a ray that steps past glass would skip a face that lies in it.
        is_textured = np.array([bool(each.texture) for each in self._materials] + [False])
        is_opaque = np.array([each.alpha >= 0.5 for each in self._materials] + [True])
        self.plain = np.flatnonzero((is_opaque & ~is_textured)[self._slots])
        self._textured = np.flatnonzero(is_textured[self._slots])
        self._plain_caster = caster(triangles[self.plain])
        self._textured_caster = caster(triangles[self._textured]) if is_textured.any() else None

    def first_hits(self, origins, directions):
        origins = np.broadcast_to(origins, directions.shape)
        distances, hit = self._plain_caster.first_hits(origins, directions)
        triangles = self.plain[hit]
        going, gone = np.arange(len(directions)), np.zeros(len(directions))
        while self._textured_caster and len(going):
            starts = origins[going] + gone[going, None] * directions[going]
            further, hit = self._textured_caster.first_hits(starts, directions[going])
            gone[going] += further
            is_nearer = gone[going] < distances[going]
            going, hit = going[is_nearer], self._textured[hit[is_nearer]]
            hides = self._hides(hit, origins[going] + gone[going, None] * directions[going])
            distances[going[hides]], triangles[going[hides]] = gone[going[hides]], hit[hides]
            going = going[~hides]
            gone[going] += 1e-5
        return distances, triangles

    def _hides(self, triangles, points):
        hides = np.ones(len(points), dtype=bool)
        for slot in np.unique(self._slots[triangles]):
            own = self._slots[triangles] == slot
            hides[own] = self._is_opaque_near(self._materials[slot], triangles[own], points[own])
        return hides

    def _is_opaque_near(self, material, triangles, points):
        used, which = np.unique(triangles, return_inverse=True)
        corners, uvs = self._triangles[used], self._uvs[used]
        edges = corners[:, 1:] - corners[:, :1]
        to_uv = np.linalg.pinv(edges) @ (uvs[:, 1:] - uvs[:, :1])
        plane = np.linalg.qr(edges.transpose(0, 2, 1))[0].transpose(0, 2, 1) @ to_uv
        centres = uvs[which, 0] + ((points - corners[which, 0])[:, None] @ to_uv[which])[:, 0]
        doubted = self._margin > 0
        opaque = material.at(centres)[:, 3] >= 0.5
        for offset in sunflower(24) * self._margin if self._margin else ():
            rest = np.flatnonzero(opaque != doubted)
            opaque[rest] = material.at(centres[rest] + (offset @ plane)[which[rest]])[:, 3] >= 0.5
        return opaque


class Reference:
    """Follows rays from the eye as light would: through the keyhole, and off the glass once."""

    def __init__(self, layout, caster=Embree, margin=0.0):
        self.keyhole = shape_set(layout.shape_set).keyhole
        self.bodies = bodies_of(layout)
        furniture = [self.bodies[piece.id] for piece in layout.furniture if piece.id in self.bodies]
        floor = np.array([[(-9, -9, -1e-4), (40, -9, -1e-4), (-9, 40, -1e-4)]])
        self._triangles = np.concatenate([*(body.triangles for body in furniture), floor])
        self._is_glass = np.concatenate([*(body.mesh.glass for body in furniture), [False]])
        self._is_glass &= not layout.covered_mirror
        a, b, c = self._triangles.transpose(1, 0, 2)
        self._normals = _unit(np.cross(b - a, c - a))
        self._triangles[self._is_glass] += 2e-6 * self._normals[self._is_glass, None]
        self._furniture = caster(self._triangles)
        shapes = [shape_of(layout, piece) for piece in layout.furniture if piece.id in self.bodies]
        self._plain = np.arange(len(self._triangles))
        if any(shape.appearance.materials for shape in shapes):
            self._furniture = PastClear(caster, self._triangles, shapes, margin)
            self._plain = self._furniture.plain
        self._sieves = {}
        glass, normals = self._triangles[self._is_glass], self._normals[self._is_glass]
        planes = np.column_stack([normals, (normals * glass[:, 0]).sum(axis=1)])
        self._planes, self._plane_of = np.unique(planes.round(7), axis=0, return_inverse=True)
        self._ghosts = {
            ghost.id: caster(self.bodies[ghost.id].triangles)
            for ghost in layout.ghosts
            if ghost.id in self.bodies
        }

    def sees(self, door, ghost_id, directions):
        """Whether each ray from the eye shows the ghost."""
        eye, ghost = self.keyhole.eye(door), self._ghosts[ghost_id]
        directions = _unit(directions)
        blocked_at, triangle = self._furniture.first_hits(eye, directions)
        seen = ghost.first_hits(eye, directions)[0] < blocked_at - 1e-5

        closing = (directions * self._normals[triangle]).sum(axis=1)
        bounced = np.isfinite(blocked_at) & self._is_glass[triangle] & (closing < 0)
        if bounced.any():
            normals = self._normals[triangle[bounced]]
            onward = directions[bounced] - 2 * closing[bounced, None] * normals
            glass = eye + directions[bounced] * blocked_at[bounced, None] + 1e-4 * onward
            reach = self._furniture.first_hits(glass, onward)[0]
            seen[bounced] |= ghost.first_hits(glass, onward)[0] < reach - 1e-5
        seen[seen] = self._passes_keyhole(door, directions[seen])
        return seen

    def is_proof(self, door, ghost_id, ray):
        """Whether the ray starts at the eye and is the centre of a visible disc."""
        aim = np.subtract(ray[1], ray[0])
        from_eye = np.allclose(ray[0], self.keyhole.eye(door), atol=1e-12, rtol=0)
        return from_eye and self.sees(door, ghost_id, _disc(aim, MUST_PROVE, rings=1)).all()

    def must_be_found(self, door, ghost_id):
        """Whether a disc 0.001 rad across shows: a dense grid, then a closer look at each hit."""
        for corners in self._where_to_look(door, ghost_id):
            grid = self._sieved(door, ghost_id, self._grid(door, corners))
            hits = grid[self.sees(door, ghost_id, grid)] if len(grid) else grid
            if len(hits) > 2000:
                hits = hits[:: len(hits) // 1000]
            if any(self._is_in_a_disc(door, ghost_id, hit) for hit in hits):
                return True
        return False

    def _is_in_a_disc(self, door, ghost_id, hit):
        centres = _unit(hit) + sunflower(150) * MUST_FIND / 2 @ _tangents(hit)
        centres = centres[self.sees(door, ghost_id, centres)]
        discs = centres[:, None] + _disc(hit, MUST_FIND, rings=2) - _unit(hit)
        if not len(discs):
            return False
        return self.sees(door, ghost_id, discs.reshape(-1, 3)).reshape(len(discs), -1).all(1).any()

    def images(self, points):
        """The points, and their image in each plane of glass."""
        normals, offsets = self._planes[:, :3], self._planes[:, 3:]
        heights = normals @ points.T - offsets
        return np.concatenate([[points], points - 2 * heights[:, :, None] * normals[:, None]])

    def _sieved(self, door, ghost_id, directions):
        """The rays that first meet the ghost or the front of a mirror, if textures hide nothing."""
        if ghost_id not in self._sieves:
            parts = self._triangles[self._plain], self.bodies[ghost_id].triangles
            self._sieves[ghost_id] = Embree(np.concatenate(parts))
        eye, rays = self.keyhole.eye(door), directions.astype(np.float32)
        faces_eye = ((eye - self._triangles[:, 0]) * self._normals).sum(axis=1) > 0
        on_ghost = np.ones(len(self.bodies[ghost_id].triangles), dtype=bool)
        may_show = np.concatenate([(self._is_glass & faces_eye)[self._plain], on_ghost, [False]])
        hits = self._sieves[ghost_id].bare_pass(np.full_like(rays, eye), rays)
        return directions[may_show[hits]]

    def _where_to_look(self, door, ghost_id):
        """The box round the ghost, and where that round each image meets that round its glass."""
        lows, highs = self._picture_boxes(door, self.images(self.bodies[ghost_id].vertices))
        glass_lows, glass_highs = self._picture_boxes(door, self._triangles[self._is_glass])
        low, high = np.full((2, len(self._planes), 2), [[[np.inf]], [[-np.inf]]])
        np.minimum.at(low, self._plane_of.ravel(), glass_lows)
        np.maximum.at(high, self._plane_of.ravel(), glass_highs)
        lows[1:], highs[1:] = np.maximum(lows[1:], low), np.minimum(highs[1:], high)
        faces_eye = np.append(True, self._planes @ (*self.keyhole.eye(door), -1) > 0)
        return np.stack([lows, highs], axis=1)[faces_eye & (lows < highs).all(axis=1)]

    def _picture_boxes(self, door, groups):
        located = (groups - self.keyhole.eye(door)) @ self.keyhole.axes(door).T
        picture = located[..., :2] / np.maximum(located[..., 2:], 1e-3)
        outline = np.array(self.keyhole.outline)
        lows, highs = picture.min(axis=1), picture.max(axis=1)
        return np.maximum(lows, outline.min(axis=0)), np.minimum(highs, outline.max(axis=0))

    def _grid(self, door, corners):
        """The part in a box of one grid that covers the whole picture."""
        steps = GRID_SPACING * np.array([1, np.sqrt(3) / 2])
        (left, bottom), (right, top) = np.floor(corners / steps)
        columns, rows = np.arange(left, right + 1), np.arange(bottom, top + 1)[:, None]
        picture = np.ones((len(rows), len(columns), 3))
        picture[..., 0], picture[..., 1] = (columns + rows % 2 / 2) * steps[0], rows * steps[1]
        return picture.reshape(-1, 3) @ self.keyhole.axes(door)

    def _passes_keyhole(self, door, directions):
        """By the even-odd rule on the plate's outline."""
        x, y, depth = self.keyhole.axes(door) @ directions.T
        u, v = x / depth, y / depth
        inside = np.zeros(len(u), dtype=bool)
        outline = self.keyhole.outline
        for (u0, v0), (u1, v1) in zip(outline, outline[1:] + outline[:1], strict=True):
            if v0 != v1:
                inside ^= ((v0 > v) != (v1 > v)) & (u < u0 + (v - v0) * (u1 - u0) / (v1 - v0))
        return inside & (depth > 0)


def sunflower(count):
    """Points spread evenly over a disc of radius 1."""
    numbers = np.arange(1, count + 1)[:, None]
    return np.sqrt(numbers / count) * np.hstack([np.cos(2.4 * numbers), np.sin(2.4 * numbers)])


def _unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def _tangents(aim):
    side = _unit(np.cross(aim, (0, 0, 1)))
    return np.array([side, np.cross(_unit(aim), side)])


def _disc(aim, across, rings):
    """Directions that sample a disc of a given angle across."""
    aim = _unit(aim)
    turn = np.arange(12) * np.pi / 6 + 0.1
    rim = np.column_stack([np.cos(turn), np.sin(turn)]) @ _tangents(aim)
    return np.vstack([aim, *(aim + rim * across / 2 * (k + 1) / rings for k in range(rings))])
