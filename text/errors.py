"""The error that users are meant to read."""


class InputError(ValueError):
    """Something the user can mend. The message is one line that names the cause."""
