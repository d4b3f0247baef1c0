"""Working out a shader's colours and numbers, texel by texel where they come from an image."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from mathutils import Euler, Matrix

from ....model import Floats
from ..images import linear_pixels
from .links import Socket
from .signal import Signal, combined

_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_GREY = Signal.of(0.5)
# By a Math node's operation, or a Mix node's blend type.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "MIX": lambda a, b: b,
    "ADD": np.add,
    "SUBTRACT": np.subtract,
    "MULTIPLY": np.multiply,
    "DIVIDE": lambda a, b: np.where(b == 0, 0, a / b),
    "POWER": np.power,
    "SCREEN": lambda a, b: a + b - a * b,
    "OVERLAY": lambda a, b: np.where(a < 0.5, 2 * a * b, 1 - 2 * (1 - a) * (1 - b)),
    **dict.fromkeys(("MINIMUM", "DARKEN"), np.minimum),
    **dict.fromkeys(("MAXIMUM", "LIGHTEN"), np.maximum),
    "LESS_THAN": np.less,
    "GREATER_THAN": np.greater,
    "ROUND": lambda a, _: np.floor(a + 0.5),
}


@dataclass(frozen=True)
class Mapping:
    """How an image lies on a mesh: by a UV map, moved by the two rows of an affine matrix."""

    uv_map: str = ""
    matrix: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)
    extension: str = "REPEAT"
    is_pixelated: bool = False


@dataclass
class ValueReader:
    """Reads the inputs of one material. All its images must lie as the first one does."""

    mapping: Mapping | None = None
    colour_layer: str = ""
    #: Whether anything had to be left out or averaged.
    is_reduced: bool = False
    #: Whether some ray might pass, in a way that the alpha that we read may not tell.
    may_let_through: bool = False
    _pixels: dict[Any, Floats | None] = field(default_factory=dict)

    def read(self, wanted: Socket) -> Signal:
        found = wanted.source()
        if not found.socket.is_output or found.node.type in ("RGB", "VALUE"):
            signal = Signal.of(found.socket.default_value)
        else:
            signal = self._output(found)
        if (found.socket.type, wanted.socket.type) == ("RGBA", "VALUE"):
            return self.combine(_luminance, signal)
        return signal

    def number(self, wanted: Socket) -> float:
        """An input that we keep as one number."""
        signal = self.read(wanted)
        self.is_reduced |= signal.texels is not None or signal.vertex_colours
        return float(signal.mean[0])

    def combine(self, function: Callable[..., Any], *signals: Signal) -> Signal:
        self.is_reduced |= any(signal.vertex_colours for signal in signals)
        return combined(function, *signals)

    def mix(self, share: Signal, first: Signal, second: Signal) -> Signal:
        if share.equals(0) or share.equals(1):
            return second if share.equals(1) else first
        return self.combine(lambda t, a, b: a + (b - a) * t.clip(0, 1), share, first, second)

    def _output(self, output: Socket) -> Signal:
        node, name = output.node, output.socket.identifier

        def given(*keys: str | int) -> list[Signal]:
            return [self.read(output.input(key)) for key in keys]

        match node.type:
            case "TEX_IMAGE":
                return self._image(output)
            case "VERTEX_COLOR" | "ATTRIBUTE" if name == "Alpha":
                self.may_let_through = True
                return Signal.of(1)
            case "VERTEX_COLOR" | "ATTRIBUTE" if name == "Color":
                self.colour_layer = getattr(node, "layer_name", None) or getattr(
                    node, "attribute_name", ""
                )
                return Signal(np.ones(3), vertex_colours=True)
            case "LIGHT_PATH" | "NEW_GEOMETRY" if name.startswith(("Is ", "Backfacing")):
                return Signal.of(name == "Is Camera Ray")
            case "MATH" if node.operation in _FUNCTIONS:
                return self._applied(node.operation, *given(0, 1), is_clamped=node.use_clamp)
            case "MIX" if node.data_type == "FLOAT":
                return self.mix(*given("Factor_Float", "A_Float", "B_Float"))
            case "MIX" | "MIX_RGB" if name != "Result_Vector" and node.blend_type in _FUNCTIONS:
                keys = ("Factor_Float", "A_Color", "B_Color") if node.type == "MIX" else (0, 1, 2)
                share, first, second = given(*keys)
                return self.mix(share, first, self._applied(node.blend_type, first, second))
            case "INVERT":
                share, colour = given(0, 1)
                return self.mix(share, colour, self.combine(lambda values: 1 - values, colour))
            case "GAMMA":
                return self._applied("POWER", *given(0, 1))
            case "RGBTOBW":
                return self.combine(_luminance, *given(0))
            case "SEPARATE_COLOR" if node.mode == "RGB":
                channel = list(node.outputs).index(output.socket)
                return self.combine(lambda values: values[..., channel, None], *given(0))
            case "VALTORGB":
                ramp = np.array([node.color_ramp.evaluate(step / 255) for step in range(256)])
                table = ramp[:, 3:] if name == "Alpha" else ramp[:, :3]
                steps = self.combine(lambda values: np.rint(values.clip(0, 1) * 255), *given(0))
                return self.combine(lambda values: table[values[..., 0].astype(np.intp)], steps)
        return self._guess(output)

    def _guess(self, output: Socket) -> Signal:
        """For a node that we don't know: the mean of the colours that go in, or else a half."""
        self.is_reduced = True
        inputs = [it for it in output.node.inputs if it.type == "RGBA" and it.enabled]
        colours = [self.read(Socket(socket, output.groups)) for socket in inputs[:2]]
        if not colours or output.socket.type != "RGBA":
            return _GREY
        return self.mix(_GREY, *colours) if len(colours) > 1 else colours[0]

    def _applied(self, name: str, a: Signal, b: Signal, *, is_clamped: bool = False) -> Signal:
        result = (
            a * b
            if name == "MULTIPLY"
            else b
            if name == "MIX"
            else self.combine(_FUNCTIONS[name], a, b)
        )
        return self.combine(lambda values: values.clip(0, 1), result) if is_clamped else result

    def _image(self, output: Socket) -> Signal:
        node, is_alpha = output.node, output.socket.identifier == "Alpha"
        if node.image not in self._pixels:
            self._pixels[node.image] = node.image and linear_pixels(node.image)
        if (pixels := self._pixels[node.image]) is None:
            self.is_reduced = True
            return Signal.of(1) if is_alpha else _GREY
        signal = Signal(np.ones(3), pixels[..., [3, 3, 3]] if is_alpha else pixels[..., :3])
        if signal.equals(1):
            return Signal.of(1)
        mapping = self._mapping(output) if node.projection == "FLAT" else None
        self.mapping = self.mapping or mapping
        is_kept = mapping is not None and mapping == self.mapping
        self.is_reduced |= not is_kept or node.image.source == "TILED"
        return signal if is_kept else Signal(signal.mean)

    def _mapping(self, image: Socket) -> Mapping | None:
        """How an image lies, or None if that is not by a UV map."""
        source, matrix = image.input("Vector").source(), Matrix()
        while source.socket.is_output and source.node.type == "MAPPING":
            move, turn, size = (self.read(source.input(n)).mean.tolist() for n in (1, 2, 3))
            step = Matrix.LocRotScale(move, Euler(turn), size)
            matrix @= step.inverted_safe() if source.node.vector_type == "TEXTURE" else step
            source = source.input("Vector").source()
        is_by_uv = source.socket.identifier == "UV" or source.node == image.node
        rows = tuple(np.array(matrix)[:2, [0, 1, 3]].ravel().tolist())
        uv_map, node = getattr(source.node, "uv_map", ""), image.node
        return (
            Mapping(uv_map, rows, node.extension, node.interpolation == "Closest")
            if is_by_uv
            else None
        )


def _luminance(values: Floats) -> Floats:
    luminance: Floats = (values @ _LUMINANCE)[..., None]
    return luminance
