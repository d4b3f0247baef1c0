"""The extension's entry points. Imports wait until they are called, as pytest loads this file."""

from typing import Any

_commands: list[Any] = []


def register() -> None:
    import bpy

    from .pvpp_addon.cli.main import run
    from .pvpp_addon.ui import registry

    registry.register()
    _commands.append(bpy.utils.register_cli_command("pvpp", run))


def unregister() -> None:
    import bpy

    from .pvpp_addon.ui import registry

    bpy.utils.unregister_cli_command(_commands.pop())
    registry.unregister()
