"""What a stored hall means: the same in every release, and on every version of Blender."""

import bpy

from pvpp_addon import api
from pvpp_addon.blender.own_models.backup import backup_of
from pvpp_addon.blender.pieces.shelf import shelved_models
from pvpp_addon.blender.pieces.traits import traits_of
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import finish
from pvpp_addon.present.playable.page import puzzle_page
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.game.series import wins_of
from pvpp_addon.ui.play.window import workspace
from tests.present.playable.samples import cargo_of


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
    if hall.get("puzzle", {}).get("kind") == "grid":
        facts["solutions"] = api.solve(hall)["solutions"]
    return facts


def facts_of_scene():
    """What a script or the sidebar can tell of the open file."""
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    objects = sorted(scene.objects, key=lambda obj: obj.name)
    pieces = [obj for obj in objects if obj.get("pvpp_role") in ("furniture", "ghost")]
    snapshot = watch.required(bpy.context) if pieces else None
    return {
        "hall": snapshot and api.read_scene(),
        "pins": snapshot and [snapshot.status.pinned_pieces, snapshot.status.pinned_doors],
        "wins": dict(wins_of(snapshot)) if snapshot and snapshot.document.game else None,
        "shelf": {obj.name: vars(traits_of(obj)) for obj in shelved_models(scene)},
        "backed up": [obj.name for obj in pieces if backup_of(obj)],
        "play views": sum(map(workspace.is_ours, bpy.data.workspaces)),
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


def progress_on_page(folder):
    """What a browser stores of two puzzles once they are solved. Spots are known by number."""
    documents = (read(folder / f"{name}.pvpp") for name in ("puzzle", "own_models"))
    puzzles = (cargo_of(finish(puzzle_page(each, "en")))["puzzles"][0] for each in documents)
    return {
        f"pvpp/1/{each['key']}": {"placement": min(each["solutions"]), "solved": "alone"}
        for each in puzzles
    }


def enabled_operators():
    return [name for name in dir(bpy.ops.pvpp) if getattr(bpy.ops.pvpp, name).poll()]


def carry_on(steps):
    for name, properties in steps:
        assert getattr(bpy.ops.pvpp, name)(**properties) == {"FINISHED"}, name


def _rounded(numbers):
    return [round(number, 3) + 0.0 for number in numbers]
