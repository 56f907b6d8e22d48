"""An LSTM that reads each sentence in both directions, so that a word is judged by all the others."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Context:
    """One pass over some sentences. It keeps its steps, since training goes back through them.

    Arrays of steps have the axes time, direction, sentence and unit.
    """

    def __init__(self, cells: Floats, inputs: Floats, lengths: Sequence[int]) -> None:
        """`inputs` has a row for each word. `cells` has the weights of the input, the state and a bias, both ways."""
        width, size = inputs.shape[1], cells.shape[2] // 4
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        from_start = np.concatenate([np.arange(length) for length in lengths])
        times = np.stack([from_start, np.array(lengths)[sentence] - 1 - from_start])
        self.places = times, np.arange(2)[:, None], sentence
        """Where each word stands among the steps, for each direction."""
        self.gates = np.zeros((max(lengths), 2, len(lengths), 4 * size), np.float32)
        self.gates[self.places] = inputs @ cells[:, :width] + cells[:, -1:]
        self.states, self.stores = np.zeros((2, max(lengths) + 1, 2, len(lengths), size), np.float32)
        for time, gates in enumerate(self.gates):
            gates += self.states[time] @ cells[:, width:-1]
            np.tanh(gates, out=gates)
            gates[..., size:] = (gates[..., size:] + 1) / 2
            new, admit, keep, show = (gates[..., part * size : (part + 1) * size] for part in range(4))
            self.stores[time + 1] = keep * self.stores[time] + admit * new
            self.states[time + 1] = show * np.tanh(self.stores[time + 1])

    @property
    def outputs(self) -> Floats:
        """A row for each word, with both directions' states after it."""
        return np.hstack(list(self.states[1:][self.places]))
