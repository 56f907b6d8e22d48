"""Requests to restructure or tidy code. People say these in whole sentences, so they are known by their cues."""

from sayso_translators.commands.cues.matching import cued_steps, is_misfit

__all__ = ["cued_steps", "is_misfit"]
