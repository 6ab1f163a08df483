"""Build hook: fetch the browser's libraries, so that users need neither Node nor a CDN."""

import base64
import hashlib
import io
import json
import tarfile
import urllib.request
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

REGISTRY = "https://registry.npmjs.org"
# Beside each script goes a pointer to its package's types, for tsc.
DECLARATIONS = {".js": ".d.ts", ".mjs": ".d.mts"}


class VendorHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        pins = json.loads((root / "package-lock.json").read_bytes())["packages"]
        for name, files in self.config["vendor"].items():
            vendor(name, pins[f"node_modules/{name}"], files, root / "static" / "vendor" / name)
        if version != "editable":  # An editable install serves both from the checkout.
            for folder in ("static", "templates"):
                build_data["force_include"][str(root / folder)] = f"webapp/{folder}"


def vendor(name: str, pin: dict[str, str], files: list[str], folder: Path) -> None:
    """Unpack `files` of a pinned npm package into `folder`, unless they are there already."""
    stamp = folder / "INTEGRITY"
    targets = {file: folder / Path(file).name for file in files}
    complete = all(path.exists() for path in [stamp, *targets.values()])
    if complete and stamp.read_text() == pin["integrity"]:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(fileobj=io.BytesIO(download(name, pin))) as archive:
        for file, target in targets.items():
            member = archive.extractfile(f"package/{file}")
            if member is None:
                raise RuntimeError(f"{file} is not a file in the npm package {name}")
            target.write_bytes(member.read())
            if declaration := DECLARATIONS.get(target.suffix):
                target.with_suffix(declaration).write_text(f'export * from "{name}";\n')
    stamp.write_text(pin["integrity"])


def download(name: str, pin: dict[str, str]) -> bytes:
    url = f"{REGISTRY}/{name}/-/{name.rpartition('/')[2]}-{pin['version']}.tgz"
    with urllib.request.urlopen(url, timeout=120) as response:
        tarball: bytes = response.read()
    if f"sha512-{base64.b64encode(hashlib.sha512(tarball).digest()).decode()}" != pin["integrity"]:
        raise RuntimeError(f"{url} does not match its integrity hash in package-lock.json")
    return tarball
