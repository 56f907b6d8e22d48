"""A recogniser that trains on minutes of speech: Gaussian mixtures in hidden Markov models of phones."""
