"""The pinned packages whose code the `lines` suites dictate."""

import shutil
import subprocess
import tempfile
from pathlib import Path

CACHE = Path.home() / ".cache" / "sayso-bench"


def unpacked(source: str) -> Path:
    """Download `pip:NAME==VERSION` or `npm:NAME@VERSION` once, and return its folder."""
    registry, package = source.split(":", 1)
    folder = CACHE / source.replace("/", "+").replace(":", "+")
    if folder.exists():
        return folder
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        tree = Path(scratch, "tree")
        if registry == "pip":
            # Outside the project, whose own pins would rule out other versions.
            install = ["uv", "pip", "install", "--quiet", "--no-deps", "--target", tree, package]
            subprocess.run(install, cwd=scratch, check=True)
        else:
            subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            shutil.unpack_archive(next(Path(scratch).glob("*.tgz")), tree)
        tree.rename(folder)
    return folder


def workspace_without(source: str, file: str, scratch: Path) -> tuple[Path, Path]:
    """The package's folder, and a copy of its code less the file that holds the answer."""
    package = unpacked(source)
    root = scratch / f"{package.name}+{file.replace('/', '+')}"
    if not root.exists():
        (root / file).parent.mkdir(parents=True)
        for path in package.rglob(f"*{Path(file).suffix}"):
            name = path.relative_to(package)
            if name != Path(file) and path.is_file():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, root / name)
    return package, root
