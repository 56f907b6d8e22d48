"""From audio to the dialogue: what can be said here goes into the search, and the translator ranks what comes out."""

from sayso_server.hearing.hearing import Hearing

__all__ = ["Hearing"]
