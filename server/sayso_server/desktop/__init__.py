"""Speech without an editor: text and keys go to whichever window has the focus."""
