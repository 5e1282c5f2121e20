"""The config, the catalog, and which files a config asks for."""
