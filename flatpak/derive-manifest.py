"""Prints the manifest for a stand-in runtime, which supplies the libraries itself.

Usage: derive-manifest.py MANIFEST RUNTIME_NAME SOURCE_FOLDER
The permissions, the clean-up and the application's own module stay as they are.
"""

import json
import sys
from pathlib import Path


def main(path: str, runtime: str, source: str) -> None:
    manifest = json.loads(Path(path).read_text())
    application = manifest["modules"][-1]
    application["sources"][0]["path"] = source
    manifest |= {
        "runtime": f"{runtime}.Platform",
        "sdk": f"{runtime}.Sdk",
        "runtime-version": "master",
        "modules": [application],
        # These two steps need tools that only a real SDK has.
        "appstream-compose": False,
        "build-options": {**manifest.get("build-options", {}), "no-debuginfo": True},
    }
    json.dump(manifest, sys.stdout, indent=2)


if __name__ == "__main__":
    main(*sys.argv[1:])
