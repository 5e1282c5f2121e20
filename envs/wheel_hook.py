"""Puts the workflow inside the wheel's package, for `pirnascope run`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORKFLOW = (
    "Snakefile",
    "config",
    "envs/*.yaml",
    "profiles",
    "resources/models_0.1.0",
    "resources/published",
    "rules",
    "workflow_scripts/steps/*/*.py",
)


class BundleWorkflow(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for pattern in WORKFLOW:
            for path in Path(self.root).glob(pattern):
                bundled = Path("pirnascope/bundled") / path.relative_to(self.root)
                build_data["force_include"][str(path)] = bundled.as_posix()
