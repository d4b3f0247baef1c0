"""What every test run shares: seeded property tests, the quick subset, and a safe exit."""

import sys
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pvpp_addon.cli.main import leave

QUICK_TESTS_PER_FILE = 2

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The quick pass samples every file: one case of its first tests, unless it marks its own."""
    marking = {item.path for item in items if item.get_closest_marker("quick")}
    sampled: defaultdict[Path, set[str]] = defaultdict(set)
    for item in items:
        test, taken = item.name.partition("[")[0], sampled[item.path]
        if item.path not in marking and test not in taken and len(taken) < QUICK_TESTS_PER_FILE:
            taken.add(test)
            item.add_marker(pytest.mark.quick)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_cmdline_main() -> Generator[None, int, int]:
    """After the last report, skip Blender's own shutdown: 4.2 can crash there, and 4.5 hang."""
    status = yield
    if "bpy" in sys.modules:
        leave(int(status))
    return status
