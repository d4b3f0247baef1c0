"""A designer's own models, made as a user would: one textured, one of glass and one cut out."""

import bpy

WOOD, GOLD, HOLE = (0.5, 0.25, 0.125, 1), (1, 0.75, 0, 1), (0, 0, 0, 0)


def cube(name, location, size):
    bpy.ops.mesh.primitive_cube_add(size=size, location=location)
    bpy.context.object.name = name
    return bpy.context.object


def crate():
    _paint(cube("Crate", (20, 0, 0.4), 0.8), pixels=(WOOD, GOLD, GOLD, WOOD))


def pane():
    _paint(_sheet("Pane"), alpha=0.2)


def lattice():
    """Its lower half is open."""
    _paint(_sheet("Lattice"), pixels=(HOLE, HOLE, WOOD, GOLD))


def _sheet(name):
    """It stands on a low foot, and faces south."""
    upright = [(-0.45, 0, 0), (0.45, 0, 0), (0.45, 0, 1.6), (-0.45, 0, 1.6)]
    foot = [(-0.3, -0.3, 0), (0.3, -0.3, 0), (0, 0.3, 0)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([*upright, *foot], [], [(0, 1, 2, 3), (4, 5, 6)])
    mesh.uv_layers.new().data.foreach_set("uv", [0, 0, 1, 0, 1, 1, 0, 1, *[0.25, 0.75] * 3])
    obj = cube(name, (20, 0, 0), 1)
    obj.data = mesh
    return obj


def _paint(obj, alpha=1, pixels=()):
    material = bpy.data.materials.new(obj.name)
    material.use_nodes = True
    tree = material.node_tree
    inputs = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    inputs["Alpha"].default_value = alpha
    if pixels:
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.interpolation, texture.extension = "Closest", "EXTEND"
        texture.image = bpy.data.images.new(obj.name, 2, 2, alpha=True)
        texture.image.pixels = [value for pixel in pixels for value in pixel]
        texture.image.pack()
        tree.links.new(texture.outputs["Color"], inputs["Base Color"])
        if HOLE in pixels:
            tree.links.new(texture.outputs["Alpha"], inputs["Alpha"])
    obj.data.materials.append(material)
