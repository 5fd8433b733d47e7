"""The shipped weights, and the demo's recording."""

from pathlib import Path

FOLDER = Path(__file__).parent
DEMO_VIDEO = FOLDER / "demo" / "demo.mp4"
DEMO_SETTINGS = FOLDER / "demo" / "demo.toml"
