"""What a stored hall means: the same in every release, and on every version of Blender."""

import bpy

from pvpp_addon import api


def facts_of(hall):
    checked = api.check(hall)
    facts = {
        "title": hall.get("title"),
        "seen": {
            door: {ghost: how["via"] for ghost, how in seen.items()}
            for door, seen in checked["doors"].items()
        },
        "problems": [problem["rule"] for problem in checked["problems"]],
    }
    if "game" in hall:
        facts["replay"] = api.replay(hall)
    if "puzzle" in hall:
        facts["solutions"] = api.solve(hall)["solutions"]
    return facts


def facts_of_scene():
    """What a script can see of the open file."""
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    objects = sorted(scene.objects, key=lambda obj: obj.name)
    pieces = [obj for obj in objects if obj.get("pvpp_role") in ("furniture", "ghost")]
    return {
        "hall": api.read_scene() if pieces else None,
        "on the floor": sorted(
            [obj["pvpp_id"], *_rounded(obj.location), *_rounded(obj.rotation_euler)]
            for obj in pieces
            if all(0 <= along <= 6 for along in obj.location[:2])
        ),
        "own objects": {
            obj.name: obj.parent and obj.parent.get("pvpp_role")
            for obj in objects
            if obj.get("pvpp_role") is None
        },
        "options": {
            f"{name}.{each.identifier}": getattr(getattr(scene, name), each.identifier)
            for name in ("pvpp_design", "pvpp_shots")
            for each in getattr(scene, name).bl_rna.properties
            if each.is_runtime
        },
    }


def enabled_operators():
    return [name for name in dir(bpy.ops.pvpp) if getattr(bpy.ops.pvpp, name).poll()]


def carry_on(steps):
    for name, properties in steps:
        assert getattr(bpy.ops.pvpp, name)(**properties) == {"FINISHED"}, name


def _rounded(numbers):
    return [round(number, 3) + 0.0 for number in numbers]
