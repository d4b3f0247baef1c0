"""What every test run shares: seeded property tests, the quick subset, and a safe exit."""

import sys
from collections.abc import Generator

import pytest
from hypothesis import HealthCheck, settings

from pvpp_addon.cli.main import leave

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The quick pass samples every file: its first test, unless it marks its own."""
    sampled = {item.path for item in items if item.get_closest_marker("quick")}
    for item in items:
        if item.path not in sampled:
            sampled.add(item.path)
            item.add_marker(pytest.mark.quick)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_cmdline_main() -> Generator[None, int, int]:
    """After the last report, skip Blender's own shutdown: 4.2 can crash there, and 4.5 hang."""
    status = yield
    if "bpy" in sys.modules:
        leave(int(status))
    return status
