"""What the build needs, and what it packs. `.ci/check-install` tries the wheel itself."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_a_missing_compiler_gets_one_line(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    command = ["make", "run", "CXX=absent-compiler"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert "apt install g++" in line
    assert result.returncode != 0
    assert not (tmp_path / ".venv").exists()


def test_every_package_is_in_the_wheel_and_the_image_and_is_type_checked():
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    assert tools["scikit-build"]["wheel"]["packages"] == {f"redraft/{p}": p for p in packages}
    assert set(tools["mypy"]["packages"]) == {f"redraft.{p}" for p in packages}
    assert set((ROOT / ".dockerignore").read_text().split()) >= {f"!{p}" for p in packages}
