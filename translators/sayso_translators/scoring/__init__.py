"""The one scorer: named features, their weights, and the probabilities that follow from them."""
