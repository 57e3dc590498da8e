"""Builds the program into the wheel, for $GOOS and $GOARCH if they are set."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

REPOSITORY = Path(__file__).resolve().parent.parent.parent

# The program links no C library, so one Linux wheel serves glibc and musl.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def version_of_commit() -> str:
    """Return a release's tag, or else a version that grows with time."""
    try:
        log = ["git", "log", "-1", "--format=%ct+g%h %D"]
        commit = subprocess.check_output(log, cwd=REPOSITORY, text=True)
    except (OSError, subprocess.CalledProcessError):
        return "0"
    tag = re.search(r"tag: v(\d+\.\d+\.\d+)(,|$)", commit)
    return tag[1] if tag else "0.dev" + commit.split()[0]


class ProgramHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not (REPOSITORY / "go.mod").exists():
            raise SystemExit(
                "yahtzee is built from its whole repository: install"
                " cmd/python from inside a clone, or a release's wheel."
            )
        if not shutil.which("go"):
            raise SystemExit(
                "Building yahtzee takes Go, and go is not on the PATH:"
                " install Go, or a release's wheel, which needs none."
            )
        self._folder = tempfile.TemporaryDirectory()
        subprocess.run(
            ["go", "build", "-ldflags=-s -w", "-o", self._folder.name,
             "./cmd/yahtzee"],
            cwd=REPOSITORY,
            env=os.environ | {"CGO_ENABLED": "0"},
            check=True,
        )
        [program] = Path(self._folder.name).iterdir()
        build_data["shared_scripts"] = {str(program): program.name}
        build_data["pure_python"] = False
        target = f"{os.getenv('GOOS')}/{os.getenv('GOARCH')}"
        if target in PLATFORMS:
            build_data["tag"] = "py3-none-" + PLATFORMS[target]
        else:
            build_data["infer_tag"] = True

    def finalize(
        self, version: str, build_data: dict[str, Any], artifact_path: str
    ) -> None:
        self._folder.cleanup()
