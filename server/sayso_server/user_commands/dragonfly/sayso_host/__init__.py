"""Runs in Dragonfly's environment, so it imports nothing from Sayso."""
