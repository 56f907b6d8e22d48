"""The microphone: which devices there are, and a stream of what one of them hears."""
