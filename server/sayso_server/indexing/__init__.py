"""Keeps the knowledge of names in step with the workspace, doing the slow work in another process."""
