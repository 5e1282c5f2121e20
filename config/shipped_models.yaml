# With the target `models`, this rebuilds the models that come with the package.
species: [shipped_human, shipped_mouse, shipped_fly]
shipped_guard: false
