"""The one error that is the user's to hear of."""


class CommandError(ValueError):
    """A command cannot be read or carried out, and the user is told why."""
