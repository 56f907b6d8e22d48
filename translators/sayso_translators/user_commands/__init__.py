"""The user's own commands. Each format is read into the values of `command`, and runs the same way."""
