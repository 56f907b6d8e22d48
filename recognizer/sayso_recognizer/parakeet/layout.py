"""What the builder of a model folder and its reader agree on."""

FORMAT = 1
"""Raise it whenever the built files change, so that older ones are rebuilt."""

GRAPH_FILE = "encoder.onnx"
WEIGHTS_FILE = "encoder.weights"
PIECES_FILE = "pieces.txt"

MELS = 80
WIDTH = 1024
HEADS = 8
SUBSAMPLING = 8
MAX_FRAMES = 375
"""The longest input, in frames of 80 ms."""
