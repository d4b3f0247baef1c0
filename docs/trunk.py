"""Builds a textured trunk in two parts, as an import would leave it. Run it in Blender."""

import bpy

PIXELS = 32
OAK, DARK_OAK, BRASS = (0.62, 0.38, 0.18, 1), (0.4, 0.22, 0.1, 1), (0.9, 0.72, 0.25, 1)


def planks():
    """A material of oak planks, with two brass bands to a side."""
    image = bpy.data.images.new("Planks", PIXELS, PIXELS)
    image.pixels = [
        channel
        for y in range(PIXELS)
        for x in range(PIXELS)
        for channel in (BRASS if y % 8 in (1, 6) else OAK if x % 3 else DARK_OAK)
    ]
    image.pack()
    material = bpy.data.materials.new("Planks")
    if material.node_tree is None:
        material.use_nodes = True
    nodes = material.node_tree.nodes
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    texture = nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material


def box(name, size, height, material):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, height), scale=size)
    obj = bpy.context.object
    obj.name = name
    obj.data.materials.append(material)
    return obj


wood = planks()
parts = [box("body", (3, 2, 3), 1.5, wood), box("lid", (3.2, 2.2, 1), 3.5, wood)]
bpy.ops.object.empty_add(location=(0, 0, 0))
trunk = bpy.context.object
trunk.name = "steamer_trunk"
for part in parts:
    part.parent = trunk
    part.select_set(True)
