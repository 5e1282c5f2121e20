"""Where the Snakefile and its folders are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# Inside the package when it came from a wheel, and otherwise the checkout around it.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent
