import subprocess
import sys
from pathlib import Path

from tests.processes import serving

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    [wheel] = tmp_path.glob("*.whl")
    install = ["install", "--quiet", "--constraint", ROOT / "requirements.txt", wheel]
    subprocess.run([tmp_path / "env/bin/pip", *install], check=True)
    with serving(tmp_path / "home", [tmp_path / "env/bin/muchmore"], cwd=tmp_path) as server:
        assert b"<mark" in server.get("/?q=Herzinsuffizienz")
        assert b"--accent" in server.get("/static/site.css")
        assert b"openapi" in server.get("/api/v1/schema/")
