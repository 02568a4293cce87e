"""The package as someone without the checkout gets it."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from shogicount.course import lessons

ROOT = Path(__file__).parents[1]


def run(*words, cwd):
    done = subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_in_a_new_environment(tmp_path, route):
    source, scripts = tmp_path / "source", tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", ".*cache", "__pycache__"))
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    if route == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", source, cwd=tmp_path)
        (target,) = tmp_path.glob("*.whl")
    else:
        for words in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
            run("git", *words.split(), cwd=source)
        target = f"git+{source.as_uri()}"
    run(scripts / "pip", "install", target, cwd=tmp_path)
    shutil.rmtree(source)

    installed = run(scripts / "pip", "show", "--files", "shogicount", cwd=tmp_path)
    assert "exercises.toml" in installed and not re.search("homework|set1|nbgrader", installed)
    assert run(scripts / "shogicount", "corners", "2", cwd=tmp_path) == "211\n"
    assert "env" in run(scripts / "python", "-c", "import shogicount; print(shogicount.__file__)", cwd=tmp_path)
    run(scripts / "shogicount", "notebooks", "course", cwd=tmp_path)
    copies = lessons.find(tmp_path / "course")
    assert [path.name for path in copies] == [path.name for path in lessons.find()]
    assert run(scripts / "shogicount", "refresh", copies[0], cwd=tmp_path / "course").count("\n") == 1


def test_what_is_imported_is_declared():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "shogicount").rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)(?:\.\w+)*(?: import |$)", source, re.M))
    providers = packages_distributions()
    needed = {providers[module][0].lower() for module in imported - sys.stdlib_module_names}
    assert "ipython" in needed and needed <= {line.partition(">")[0] for line in declared}
