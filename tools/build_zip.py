"""`python tools/build_zip.py FOLDER` builds the extension there, with Blender's own builder."""

import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_zip(folder: Path) -> Path:
    """The builder also validates the manifest."""
    (builder,) = (file.locate() for file in files("bpy") or () if file.name == "blender_ext.py")
    folder.mkdir(parents=True, exist_ok=True)
    folders = (f"--source-dir={ROOT}", f"--output-dir={folder}")
    subprocess.run([sys.executable, str(builder), "build", *folders], check=True)
    return max(folder.glob("pvpp-*.zip"), key=lambda path: path.stat().st_mtime)


if __name__ == "__main__":
    build_zip(Path(sys.argv[1]))
