"""The ways in which the workflow refuses an act, besides a plain `InputError`."""

from redraft.text.errors import InputError


class NotFoundError(InputError):
    """The workspace has no such thing."""


class ForbiddenError(InputError):
    """The person's role does not allow it."""


class EmptyError(InputError):
    """A file has nothing to translate."""


class OversizeError(InputError):
    """A file is over a limit."""


class ConflictError(InputError):
    """Someone else has changed what the person last saw."""

    def __init__(self, message: str, **present: object) -> None:
        """`present` is how it stands now, for the person to compare with their own change."""
        super().__init__(message)
        self.present = present
