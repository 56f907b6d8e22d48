"""Carries out what is said to the controls around the editor."""

from sayso_server.workbench import assistant, controls, failures, git, offers, places, testing  # noqa: F401  They register handlers.
