"""What each command does. Every module here enters its verbs in the table."""
