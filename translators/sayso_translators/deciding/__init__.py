"""The one decision: every candidate meaning of an utterance, its probability, and whether to act, propose or ignore."""
