"""NVIDIA's Parakeet CTC 0.6B, the default acoustic model."""
