import json
import os
import subprocess
import sys
import time
import zipfile
from urllib.request import urlopen

from tests.support import ROOT, serving

# Runs the unpacked wheel, with the checkout off the path and the training libraries unimportable.
LAUNCHER = f"""#!{sys.executable}
import sys
checkout = [{str(ROOT)!r} + folder for folder in ("/table", "/vision", "/models")]
sys.path = [folder for folder in sys.path if folder not in checkout]
sys.modules.update(dict.fromkeys(["torch", "ultralytics", "resvg_py"]))
from tableside.cli.main import main
main()
"""


def test_the_wheel_alone_runs_the_demo_without_torch(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert sum(path.stat().st_size for path in (tmp_path / "site").rglob("*.onnx")) < 15_000_000
    launcher = tmp_path / "launch"
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    with serving("demo", program=launcher, cwd=tmp_path, env=environment) as url:
        for _ in range(600):
            if prompt := json.load(urlopen(f"{url}/api/state"))["prompt"]:
                break
            time.sleep(0.2)
        assert (prompt["kind"], prompt["seat"]) == ("bring-in", 5)
        assert b"DealerPage" in urlopen(f"{url}/static/dealer/dealer.js").read()
