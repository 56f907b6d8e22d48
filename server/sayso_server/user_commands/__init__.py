"""Keeps the user's own commands loaded, and carries out the steps that reach beyond the document."""

from sayso_server.user_commands import effects  # noqa: F401  It registers the handlers of actions.
from sayso_server.user_commands.service import OwnCommands

__all__ = ["OwnCommands"]
