"""Fits the weights and networks of `sayso_translators.scoring`. docs/fitting.md is the guide."""
