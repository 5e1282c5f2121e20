# `make models` rebuilds from this the known RNAs and the models that come with the package.
species:
  - shipped_animals
  - shipped_model_organisms
  - shipped_human
  - shipped_mouse
  - shipped_fly
  - shipped_worm
models: [known_rnas, reads]
