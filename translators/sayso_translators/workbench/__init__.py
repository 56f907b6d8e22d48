"""Speech for what lies around the editor: keys, boxes, the terminal, tests, imports and git."""
