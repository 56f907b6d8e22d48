"""Turns the publisher's weights into an ONNX graph of the FastConformer encoder, with 8-bit matrix products."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from sayso_recognizer.parakeet.layout import GRAPH_FILE, HEADS, MAX_FRAMES, MELS, WEIGHTS_FILE, WIDTH

Array = NDArray[Any]

LAYERS = 24
HEAD_WIDTH = WIDTH // HEADS
KERNEL = 9
PAGE = 4096
LARGEST_WEIGHT = 63
"""Processors without VNNI add pairs of products in 16 bits. With this range, those sums cannot saturate."""


def build_graph(source: Path, folder: Path, progress: Callable[[int, int], None]) -> None:
    """Write the graph and its weights into `folder`, one tensor at a time."""
    with safe_open(source, "numpy") as tensors, (folder / WEIGHTS_FILE).open("wb") as weights:
        graph = _Encoder(tensors.get_tensor, weights)
        hidden = graph.subsampling("features")
        for layer in range(LAYERS):
            hidden = graph.block(hidden, f"encoder.layers.{layer}")
            progress(layer + 1, LAYERS)
        graph.outputs(hidden)
    onnx.save(graph.model(), folder / GRAPH_FILE)


class _Encoder:
    """Each method adds nodes and returns the name of their result, which is frames by channels."""

    def __init__(self, tensor: Callable[[str], Array], weights: BinaryIO) -> None:
        self._tensor, self._weights = tensor, weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        value = helper.make_tensor_value_info
        inputs = [
            value("features", TensorProto.FLOAT, [1, 1, "steps", MELS]),
            value("distances", TensorProto.INT64, ["distances"]),
            value("pairs", TensorProto.INT64, [HEADS, "frames", "frames"]),
        ]
        outputs = [value(name, TensorProto.FLOAT, ["frames", None]) for name in ("hidden", "logits")]
        graph = helper.make_graph(self._nodes, "parakeet", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def subsampling(self, x: str) -> str:
        def convolve(x: str, layer: int, **options: Any) -> str:
            return self._op("Conv", x, *self._affine(f"encoder.subsampling.layers.{layer}"), **options)

        halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
        x = self._op("Relu", convolve(x, 0, **halving))
        for layer in (2, 5):
            x = self._op("Relu", convolve(convolve(x, layer, group=256, **halving), layer + 1))
        weight, bias = (array * np.float32(WIDTH**0.5) for array in self._affine("encoder.subsampling.linear"))
        x = self._op("Reshape", self._op("Transpose", x, perm=[0, 2, 1, 3]), np.array([-1, weight.shape[1]]))
        return self._op("Gemm", x, weight.T, bias)

    def block(self, x: str, name: str) -> str:
        x = self._op("Add", x, self._feed_forward(self._norm(x, f"{name}.norm_feed_forward1"), f"{name}.feed_forward1"))
        x = self._op("Add", x, self._attention(self._norm(x, f"{name}.norm_self_att"), f"{name}.self_attn"))
        x = self._op("Add", x, self._convolution(self._norm(x, f"{name}.norm_conv"), f"{name}.conv"))
        x = self._op("Add", x, self._feed_forward(self._norm(x, f"{name}.norm_feed_forward2"), f"{name}.feed_forward2"))
        return self._norm(x, f"{name}.norm_out")

    def outputs(self, hidden: str) -> None:
        weight, bias = self._affine("ctc_head")
        logits = self._op("Gemm", hidden, weight[:, :, 0].T, bias)
        self._nodes += [helper.make_node("Identity", [hidden], ["hidden"])]
        self._nodes += [helper.make_node("Identity", [logits], ["logits"])]

    def _feed_forward(self, x: str, name: str) -> str:
        x = self._swish(self._linear(x, *self._affine(f"{name}.linear1")))
        weight, bias = self._affine(f"{name}.linear2")
        return self._linear(x, weight / 2, bias / 2)

    def _attention(self, x: str, name: str) -> str:
        def heads(projection: str, order: list[int]) -> str:
            projected = self._linear(x, *self._affine(f"{name}.{projection}_proj"))
            return self._op("Transpose", self._op("Reshape", projected, np.array([-1, HEADS, HEAD_WIDTH])), perm=order)

        def match(bias: str, keys: str) -> str:
            biased = self._op("Add", query, self._tensor(f"{name}.{bias}")[:, None])
            return self._op("FusedMatMul", biased, keys, transB=1, alpha=HEAD_WIDTH**-0.5, domain="com.microsoft")

        query, key, value = (heads(projection, [1, 0, 2]) for projection in "qkv")
        # The keys of relative positions do not depend on the audio, so they are worked out here.
        positions = _sinusoids() @ self._tensor(f"{name}.relative_k_proj.weight").T
        table = positions.reshape(-1, HEADS, HEAD_WIDTH).transpose(1, 0, 2)
        by_distance = match("bias_v", self._op("Gather", table, "distances", axis=1))
        scores = self._op("Add", match("bias_u", key), self._op("GatherElements", by_distance, "pairs", axis=2))
        mixed = self._op("Transpose", self._op("MatMul", self._op("Softmax", scores), value), perm=[1, 0, 2])
        return self._linear(self._op("Reshape", mixed, np.array([-1, WIDTH])), *self._affine(f"{name}.o_proj"))

    def _convolution(self, x: str, name: str) -> str:
        weight, bias = self._affine(f"{name}.pointwise_conv1")
        signal, gate = (self._linear(x, weight[half, :, 0], bias[half]) for half in (np.s_[:WIDTH], np.s_[WIDTH:]))
        x = self._op("Mul", signal, self._op("Sigmoid", gate))

        # Batch normalisation folds into the depthwise filter, which is fastest as a two-dimensional one.
        weight, bias = self._affine(f"{name}.depthwise_conv")
        gain, shift = self._affine(f"{name}.norm")
        gain = gain / np.sqrt(self._tensor(f"{name}.norm.running_var") + np.float32(1e-5))
        bias = (bias - self._tensor(f"{name}.norm.running_mean")) * gain + shift
        x = self._op("Transpose", self._op("Reshape", x, np.array([1, 1, -1, WIDTH])), perm=[0, 3, 1, 2])
        x = self._op("Conv", x, (weight * gain[:, None, None])[:, None], bias, group=WIDTH, pads=[0, KERNEL // 2] * 2)
        x = self._op("Reshape", self._op("Transpose", x, perm=[0, 2, 3, 1]), np.array([-1, WIDTH]))

        weight, bias = self._affine(f"{name}.pointwise_conv2")
        return self._linear(self._swish(x), weight[:, :, 0], bias)

    def _linear(self, x: str, weight: Array, bias: Array) -> str:
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(LARGEST_WEIGHT)
        whole = np.round(weight.T / scale).astype(np.int8)
        return self._op("DynamicQuantizeMatMul", x, whole, scale, "", bias, domain="com.microsoft")

    def _swish(self, x: str) -> str:
        return self._op("QuickGelu", x, alpha=1.0, domain="com.microsoft")

    def _norm(self, x: str, name: str) -> str:
        return self._op("LayerNormalization", x, *self._affine(name))

    def _affine(self, name: str) -> tuple[Array, Array]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def _constant(self, array: Array) -> str:
        name = f"constant{len(self._constants)}"
        if array.nbytes <= PAGE:
            tensor = numpy_helper.from_array(array, name)
        else:
            # Whole pages, so that the runtime can map the file instead of copying it.
            offset = self._weights.seek(-self._weights.tell() % PAGE, 1)
            self._weights.write(array.tobytes())
            tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in {"location": WEIGHTS_FILE, "offset": offset, "length": array.nbytes}.items():
                tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name


def _sinusoids() -> Array:
    """The encoding of each distance between two frames, from the most negative to the most positive."""
    angles = np.arange(1 - MAX_FRAMES, MAX_FRAMES)[:, None] / 10_000 ** (np.arange(0, WIDTH, 2) / WIDTH)
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(-1, WIDTH).astype(np.float32)
