"""Where one input file can be had."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path


def is_url(address: str) -> bool:
    return re.match(r"(https?|ftp)://", address, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Source:
    """`addresses` are URLs or local paths, tried in order after `mirror_path` in the mirror."""

    addresses: tuple[str, ...]
    mirror_path: str | None = None
    checksum: str | None = None
    optional: bool = False

    @property
    def file_name(self) -> str:
        """Readable, and different as soon as anything about the source is."""
        name = Path(self.mirror_path or self.addresses[0]).name
        digest = hashlib.sha256(repr(self).encode()).hexdigest()[:10]
        return f"{re.sub(r'[^A-Za-z0-9_.]+', '_', name)[-60:]}.{digest}"

    def mirror_copies(self, mirror: str | None) -> list[str]:
        """A bare file name is ambiguous (every assembly has an rmsk.txt.gz) without a checksum."""
        if not mirror or not self.mirror_path:
            return []
        paths = [Path(mirror, self.mirror_path)]
        if self.checksum:
            paths.append(Path(mirror, paths[0].name))
        return [str(path) for path in dict.fromkeys(paths) if path.is_file()]

    def local_copies(self, mirror: str | None) -> list[str]:
        return [*self.mirror_copies(mirror), *(a for a in self.addresses if not is_url(a))]
