"""The one exception that users see as a message instead of a traceback."""


class InputError(ValueError):
    """A file, setting or program that the user can put right."""
