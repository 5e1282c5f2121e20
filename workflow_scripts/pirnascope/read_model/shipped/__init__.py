"""The models that come with the package. config/shipped_models.yaml rebuilds them."""

from pathlib import Path

SHIPPED_MODELS = {
    species: Path(__file__).with_name(f"{species}.model")
    for species in ("human", "mouse", "fly", "worm")
}
