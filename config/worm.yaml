# Needs a mirror. The sources are in config/catalog/.
species: [worm]
