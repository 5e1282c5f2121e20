# Needs a mirror. The sources are in config/catalog/.
species: [mouse_chr17]
