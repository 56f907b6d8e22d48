"""Joins the recogniser and the translators to an editor."""
