"""Runs inside Blender: installs the zip, then advances a scenario from a timer."""

import importlib
import os
import sys
import traceback
from pathlib import Path

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.windowed.real_window import RealWindow  # noqa: E402
from tests.windowed.window import Window  # noqa: E402


def steps(window, name, extension_zip):
    bpy.ops.extensions.package_install_files(
        filepath=extension_zip, repo="user_default", enable_on_install=True
    )
    scenario = importlib.import_module(f"tests.windowed.scenarios.{name}").scenario
    window.draw_plainly()
    yield from window.open_sidebar()
    yield from scenario(window)


def main(name, extension_zip, folder, screenshots):
    preferences = bpy.context.preferences
    preferences.view.show_splash = preferences.view.show_tooltips = False
    preferences.view.smooth_view = 0
    preferences.view.filebrowser_display_type = "SCREEN"  # Simulated events reach one window.
    kind = Window if bpy.app.use_event_simulate else RealWindow
    window = kind(name, Path(folder), Path(screenshots))
    running = steps(window, name, extension_zip)

    def advance():
        try:
            next(running)
            window.flush()
        except StopIteration:
            print("scenario ended", flush=True)
            os._exit(0)
        except BaseException:  # noqa: BLE001  # Blender would print it and keep running.
            traceback.print_exc()
            window.capture("failed")
            sys.stdout.flush()
            os._exit(1)
        return 0.02

    bpy.app.timers.register(advance, first_interval=0.5, persistent=True)


main(*sys.argv[sys.argv.index("--") + 1 :])
