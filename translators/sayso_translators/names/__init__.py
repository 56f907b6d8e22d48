"""What names there are, and how they are said."""
