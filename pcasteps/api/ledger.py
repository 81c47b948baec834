"""A hidden file of checksums, which tells our files from a teacher's own and edited ones."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

# A name leads to a file in the folder or in a subfolder, and nowhere else.
_NAME = re.compile(r"(\w+/)?[^./\\:\0\ud800-\udfff][^/\\:\0\ud800-\udfff]*")


def read_ledger(path: Path) -> dict[str, str]:
    """Each file's checksum, by name. A ledger that can't be read vouches for nothing."""
    try:
        sums = dict(json.loads(path.read_bytes()))
        return {name: str(one) for name, one in sums.items() if _NAME.fullmatch(name)}
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def ledger_text(sums: Mapping[str, str]) -> bytes:
    return json.dumps(sums, separators=(",\n", ": "), sort_keys=True).encode()


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
