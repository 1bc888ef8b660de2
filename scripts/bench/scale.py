"""The map from one scale of scores to another that engine/scale.hpp applies, and how to fit it."""

from dataclasses import dataclass
from typing import Any

import chess
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]

MATERIALS = np.arange(6) * 16.0
SIZES = np.arange(32) * 64.0
DECIDED = 1000  # centipawns
WIN_SLOPE = 0.00368208


def total_material(board: chess.Board) -> int:
    men = (
        (1, board.pawns),
        (3, board.knights | board.bishops),
        (5, board.rooks),
        (9, board.queens),
    )
    return sum(pawns * squares.bit_count() for pawns, squares in men)


def win_percent(centipawns: Floats) -> Floats:
    return np.asarray(100 / (1 + np.exp(-WIN_SLOPE * np.clip(centipawns, -DECIDED, DECIDED))))


def shares(values: Floats, points: Floats) -> Floats:
    """For each value, the weight of each point in a straight line between the two nearest."""
    return np.stack([np.interp(values, points, unit) for unit in np.eye(len(points))], axis=1)


@dataclass(frozen=True)
class Scale:
    sizes: Floats  # what each of SIZES becomes, for each of MATERIALS

    def apply(self, scores: Floats, materials: Floats) -> Floats:
        offsets = shares(materials, MATERIALS) @ (self.sizes - SIZES)
        offset = (offsets * shares(abs(scores), SIZES)).sum(axis=1)
        return np.asarray(scores + np.sign(scores) * offset)

    def undo(self, scores: Floats, materials: Floats) -> Floats:
        rows = shares(materials, MATERIALS) @ self.sizes
        pairs = zip(abs(scores), rows, strict=True)
        offsets = np.array([np.interp(size, row, row - SIZES) for size, row in pairs])
        return np.asarray(scores - np.sign(scores) * offsets)

    def to_bytes(self) -> bytes:
        return bytes((self.sizes.round() - SIZES).astype("<i2").tobytes())

    def __str__(self) -> str:
        shown = [1, 2, 4, 8, 12, 16, 24]
        lines = [["material", *SIZES[shown].astype(int)]]
        lines += [
            [int(m), *row[shown].astype(int)] for m, row in zip(MATERIALS, self.sizes, strict=True)
        ]
        return "\n".join("".join(f"{cell:>9}" for cell in line) for line in lines)


def fit(scores: Floats, materials: Floats, wanted: Floats, stiffness: float = 60) -> Scale:
    """The scale with the least mean error in Win%. It fits the logarithm of each step's slope, so
    that the scale rises, and `stiffness` holds nearby slopes together where scores are few."""
    steps = 600
    by_material, by_size = shares(materials, MATERIALS), shares(abs(scores), SIZES)
    beyond = np.maximum(abs(scores) - SIZES[-1], 0)
    target = win_percent(np.where(scores < 0, -wanted, wanted))
    slopes = np.full((len(MATERIALS), len(SIZES) - 1), -0.3)
    mean, square = np.zeros_like(slopes), np.zeros_like(slopes)
    for step in range(steps):
        rises = np.exp(slopes) * SIZES[1]
        sizes = np.pad(rises.cumsum(axis=1), ((0, 0), (1, 0)))
        found = win_percent((by_material @ sizes * by_size).sum(axis=1) + beyond)
        pull = np.clip(found - target, -1, 1) * WIN_SLOPE * found * (1 - found / 100)
        by_point = (by_material.T * pull) @ by_size
        gradient = by_point[:, :0:-1].cumsum(axis=1)[:, ::-1] * rises
        for axis in (0, 1):
            gaps = np.diff(slopes, axis=axis)
            gradient -= stiffness * np.diff(gaps, axis=axis, prepend=0, append=0)
        mean += 0.1 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        slopes -= 0.02 * (1 - step / steps) * mean / np.sqrt(square + 1e-12)
    return Scale(sizes)
