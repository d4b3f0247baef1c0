"""The extension's zip and the wheel hold what is needed, and work away from the repository."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import Distribution, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from pvpp_addon.formats.packs import presets
from tools.build_zip import build_zip

ROOT = Path(__file__).parent.parent
MANIFEST = tomllib.loads((ROOT / "blender_manifest.toml").read_text(encoding="utf-8"))
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def files_in(*folders: Path, root: Path = ROOT) -> set[str]:
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    names = (path.relative_to(root).as_posix() for path in paths)
    return {name for name in names if "__pycache__" not in name and "/." not in name}


def test_the_zip_holds_the_extension_and_nothing_else(tmp_path):
    with zipfile.ZipFile(build_zip(tmp_path)) as archive:
        names = {name for name in archive.namelist() if not name.endswith("/")}
    top = {"__init__.py", "blender_manifest.toml", "LICENSE"}
    assert names == top | files_in(ROOT / "pvpp_addon", ROOT / "presets")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, built from a copy and installed by pip, beside this environment's bpy."""
    work = tmp_path_factory.mktemp("wheel")
    for folder in ("pvpp_addon", "presets"):
        shutil.copytree(ROOT / folder, work / "source" / folder)
    for file in ("pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / file, work / "source")
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    subprocess.run([*PIP, "wheel", *offline, "--wheel-dir", work, work / "source"], check=True)
    (wheel,) = work.glob("*.whl")
    install = (*PIP, "install", *offline, "--no-compile", "--target", work / "site", wheel)
    subprocess.run(install, check=True)
    return work / "site"


def test_the_wheel_holds_the_package_with_its_presets(site):
    inside = {f"pvpp_addon/{name}" for name in files_in(ROOT / "presets")}
    assert files_in(site / "pvpp_addon", root=site) == files_in(ROOT / "pvpp_addon") | inside


def test_the_installed_command_works_from_any_folder(site, tmp_path):
    def output(*command):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    listing = (
        "from pvpp_addon.formats.packs.presets import halls; print(*halls().values(), sep='\\n')"
    )
    halls = output(sys.executable, "-c", listing).splitlines()
    assert [Path(hall).stem for hall in halls] == list(presets.halls())
    assert Path(halls[0]).is_relative_to(site)
    result = json.loads(output(site / "bin" / "pvpp", "check", halls[0], "--json"))
    assert (len(result["doors"]), result["problems"]) == (24, [])


def test_the_wheel_has_the_extensions_version_and_asks_for_a_fitting_bpy(site):
    (distribution,) = Distribution.discover(name="pvpp", path=[str(site)])
    assert distribution.version == MANIFEST["version"]
    (bpy,) = (need for need in map(Requirement, distribution.requires) if need.name == "bpy")
    assert version("bpy") in bpy.specifier
    assert MANIFEST["blender_version_min"] in bpy.specifier
    assert "4.1" not in bpy.specifier
