"""A picture in the making: which areas are still to render, and with how many samples."""

import math
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ...model import Floats
from ...model.appearance.png import Bytes
from . import pixels
from .areas import Area, Mask, areas_over
from .grain import Passes, without_grain
from .pixels import Pixels

_TALLEST, _MOST_SAMPLES = 40, 400_000  # Of an area, unless it is for the denoiser.
_TALLEST_DENOISED = 256
_DENOISER_REACH = 16  # Its areas overlap by so many pixels, or it would leave seams.


class Cleaning(Enum):
    """What takes a render's grain away."""

    NONE = auto()
    SMOOTHING = auto()
    DENOISER = auto()


@dataclass(frozen=True)
class Sampling:
    count: int
    cleaning: Cleaning
    is_adaptive: bool = False


_FOR_SHINE = Sampling(16, Cleaning.SMOOTHING)


@dataclass(frozen=True, eq=False)
class Exposure:
    """One call of the renderer. It takes `area`, for the pixels of `mask` that are in `kept`."""

    area: Area
    kept: Area
    mask: Mask
    sampling: Sampling

    @property
    def samples(self) -> int:
        return self.area.pixels * self.sampling.count


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The pixels that are alike in all pictures with this key, such as the keyhole's plate."""

    key: Hashable
    mask: Mask


class Film:
    """Pixels, and how many samples went into each. The render with the most has the last word."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = width, height = size
        self.waiting: deque[Exposure] = deque()
        self._bytes: Bytes = np.zeros((height, width, 4), dtype=np.uint8)
        self._samples = np.zeros((height, width), dtype=np.uint16)
        self._spent = 0

    @property
    def picture(self) -> Pixels:
        return np.divide(self._bytes, 255, dtype=np.float32)

    @property
    def blank(self) -> Mask:
        return np.equal(self._samples, 0)

    @property
    def fraction_done(self) -> float:
        return self._spent / (self._spent + sum(each.samples for each in self.waiting))

    def copy_from(self, other: "Film", mask: Mask) -> None:
        """Fills the mask's blank pixels with the other's."""
        taken = mask & self.blank
        np.copyto(self._bytes, other._bytes, where=taken[..., None])
        np.copyto(self._samples, other._samples, where=taken)

    def plan(self, mask: Mask, sampling: Sampling, samples_at_once: int) -> None:
        if sampling.cleaning is Cleaning.DENOISER:  # Overlaps make small areas costly.
            most, margin = samples_at_once // sampling.count, _DENOISER_REACH
            tallest = min(math.isqrt(most), _TALLEST_DENOISED)
        else:
            most, margin = min(samples_at_once, _MOST_SAMPLES) // sampling.count, 0
            tallest = _TALLEST
        for area in areas_over(mask, tallest, most):
            self.waiting.append(Exposure(area.grown(margin, self.size), area, mask, sampling))

    def plan_speck(self, point: Floats, reach: int, mask: Mask, sampling: Sampling) -> None:
        """Plans to render the pixels round a point again."""
        x, y = point.round().clip(0, self.size).astype(int).tolist()
        area = Area(x, y, x, y).grown(reach, self.size)
        self.waiting.append(Exposure(area, area, mask, sampling))

    def develop(self, exposure: Exposure, passes: Passes) -> None:
        """Puts a render into the picture. Where smoothing is of no help, it plans more samples."""
        area, kept, sampling = exposure.area, exposure.kept, exposure.sampling
        is_smoothed = sampling.cleaning is Cleaning.SMOOTHING
        light = without_grain(passes) if is_smoothed else passes.combined
        part = pixels.from_light(np.moveaxis(light, 0, 2)[kept.moved(-area.left, -area.top).index])
        is_better = exposure.mask[kept.index] & (self._samples[kept.index] < sampling.count)
        np.copyto(self._bytes[kept.index], part, where=is_better[..., None])
        self._samples[kept.index][is_better] = sampling.count
        self._spent += exposure.samples
        if is_smoothed and sampling.count < _FOR_SHINE.count:
            shiny = passes.shiny & is_better
            for found in areas_over(shiny, _TALLEST, _MOST_SAMPLES // _FOR_SHINE.count):
                again = found.moved(area.left, area.top).grown(1, self.size)
                self.waiting.append(Exposure(again, again, exposure.mask, _FOR_SHINE))
