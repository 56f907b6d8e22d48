"""Runs Dragonfly command modules, each in its own process, in an environment apart from Sayso's."""
