"""Exact algorithms over the states and frames of any hidden Markov model, in log space."""
