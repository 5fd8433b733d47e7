"""The shipped weights, and the demo's recording."""

from pathlib import Path

FOLDER = Path(__file__).parent
