"""Reads Vocola 2 command files."""
