"""Each state of the sidebar with Blender in French, which also translates the names of new data."""

import blf
import bpy

from tests.windowed import sidebar

# In pixels: what the sidebar's tabs, a panel's margins and a button's icon leave for its label.
MARGINS = 70


def unfold_every_panel(window):
    registry = window.module("ui.registry")
    registry.unregister()
    for cls in (cls for module in registry.modules() for cls in registry.classes(module)):
        if issubclass(cls, bpy.types.Panel):
            cls.bl_options = set(getattr(cls, "bl_options", ())) - {"DEFAULT_CLOSED"}
    registry.register()


def inspect(window, name):
    catalogue = window.module("model.text.language").catalogue("fr")
    english = {text for (_, text), french in catalogue.items() if text != french}
    yield from window.panel_text()
    yield from window.screenshot(name)
    labels = {item.get("draw_string", "") for item in sidebar.items()}
    assert len(labels) > 5 and not (labels - set(catalogue.values())) & english, labels & english
    blf.size(0, bpy.context.preferences.ui_styles[0].widget.points)
    room = window.region("UI").width - MARGINS
    # The puzzle's note is a field to type in, which scrolls.
    labels -= {item["draw_string"] for item in sidebar.items() if ".note[" in item.get("rna", "")}
    too_long = [label for label in labels if blf.dimensions(0, label)[0] > room + 12]
    assert not too_long, too_long


def scenario(window):
    def run(operator, **properties):
        with window.in_view():
            getattr(bpy.ops.pvpp, operator)(**properties)

    unfold_every_panel(window)
    bpy.context.preferences.view.language = "fr_FR"
    yield from window.open_sidebar()
    yield from inspect(window, "1-start")
    yield from window.click("Construire le hall")
    run("place_piece", piece="red-medium-1", location=(3.4, 2.5))
    yield from window.click("Regarder")
    yield from window.wait_for_work()
    yield from inspect(window, "2-hall")

    yield from window.click("Nouvelle partie…")
    yield from window.screenshot("3-new-game")
    yield from window.press("ESC")
    run("new_game", red="CHILD", blue="PERSON")
    yield from window.click("Desserte")
    yield from window.move_to((3, 1, 0))
    yield from window.screenshot("4-placing")
    yield from window.press("LEFTMOUSE")
    run("end_turn")
    run("end_turn")
    run("place_piece", piece="red-large-1", location=(1.5, 5.6))
    yield from inspect(window, "5-game")

    run("next_puzzle")
    run("hint")
    yield from inspect(window, "6-solving")
    run("design_from_hall")
    run("check_puzzle")
    yield from inspect(window, "7-designing")
