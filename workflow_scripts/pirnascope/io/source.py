"""Where one input file can be had."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

# Hosts that serve the same files under the same paths.
SECOND_HOSTS = {"/hgdownload.soe.ucsc.edu/": "/hgdownload2.soe.ucsc.edu/"}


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
    def own_name(self) -> str:
        return Path(self.mirror_path or self.addresses[0]).name

    @property
    def file_name(self) -> str:
        """Readable, and different as soon as anything about the source is."""
        digest = hashlib.sha256(repr(self).encode()).hexdigest()[:10]
        return f"{re.sub(r'[^A-Za-z0-9_.]+', '_', self.own_name)[-60:]}.{digest}"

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

    def data_sets(self, mirror: str | None) -> list[list[str]]:
        """The addresses in order, grouped by their data: the same checksum, or else file name."""
        groups: dict[str, list[str]] = {}
        for address in self.addresses:
            group = groups.setdefault(self.checksum or Path(address).name.removesuffix(".gz"), [])
            group.append(address)
            for host, second in SECOND_HOSTS.items():
                if is_url(address) and host in address:
                    group.append(address.replace(host, second))
        first, *others = groups.values() or [[]]
        return [self.mirror_copies(mirror) + first, *others]
