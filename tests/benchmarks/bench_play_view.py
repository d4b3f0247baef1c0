"""What four live keyholes add to a step of a drag in the play view, in a real window."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.windowed.conftest import run_scenario
from tools.build_zip import build_zip


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        run_scenario(build_zip(folder), folder, "drag_cost", screen="1280x880", real_input=True)


if __name__ == "__main__":
    main()
