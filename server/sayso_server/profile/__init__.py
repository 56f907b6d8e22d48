"""The user's own voice and words: calibration, and what it and corrections leave on this machine."""

from sayso_server.profile.store import Profile

__all__ = ["Profile"]
