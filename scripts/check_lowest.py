"""Installs the lowest version that each dependency may have, and runs the quick tests on them.

Arguments other than `--venv` go to pytest.
"""

from argparse import ArgumentParser
from pathlib import Path

from scripts.environment import ROOT, install_into, program, project, run

_SLOW = (
    "analysis/test_doctor.py",
    "analysis/test_lessons.py",
    "browser",
    "engine/test_presets.py",
    "scripts",
    "server/test_bad_input.py",
    "server/test_faults.py",
)


def lowest_versions() -> list[str]:
    """A bound that names no release, or that another package rules out, fails the install."""
    bounds = project()["dependencies"] + project()["optional-dependencies"]["cluster"]
    return [each.replace(">=", "==") for each in bounds]


def main() -> None:
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv-lowest")
    options, for_pytest = parser.parse_known_args()
    venv = options.venv.absolute()
    install_into(venv, "test", lowest_versions())
    slow = [f"--ignore=tests/{each}" for each in _SLOW]
    run([program("python", venv), "-m", "pytest", *slow, *for_pytest])


if __name__ == "__main__":
    main()
