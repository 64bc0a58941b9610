"""maturin's build, with the `phast` program in the wheel. maturin alone packs a module or a program, not both."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]


# maturin takes any other backend for a mistake.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    # maturin packs the folder of this name, and an installer puts its scripts on the PATH.
    data = Path(maturin.get_config()["module-name"] + ".data")
    (data / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(_build_program(), data / "scripts")
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
    finally:
        shutil.rmtree(data)


def _build_program() -> str:
    if shutil.which("cargo") is None:
        raise SystemExit("phast is built with Rust, and cargo is not on the PATH. See https://rustup.rs")
    manifest = maturin.get_config().get("manifest-path", "Cargo.toml")
    # With the module's package named too, both builds share what they compile.
    packages = ["--package", "phast", "--package", "phast-python", "--bin", "phast"]
    build = ["cargo", "build", "--release", "--message-format", "json-render-diagnostics", "--manifest-path", manifest]
    messages = subprocess.run([*build, *packages], check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return str(next(path for line in messages if (path := json.loads(line).get("executable"))))
