#!/usr/bin/env python3
"""Trains the evaluation network on the file that warpmate_examples writes. Needs PyTorch.

The network first learns from the teacher, whose scores are scaled to fit the games' own evals, and
then from those evals as well.
"""

import argparse
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from boards import OUTPUTS, PIECES, SQUARES, Boards
from teacher import Teacher
from torch import Tensor, nn

# The shape and the fixed-point scales of include/warpmate/engine/network.hpp.
ZONES, HIDDEN = 8, 256
ZONE_OF_KING = ((2, 1, 0, 0), (4, 4, 3, 3), *[(6, 6, 5, 5)] * 2, *[(7, 7, 7, 7)] * 4)
ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, SUM_PER_CENTIPAWN = 255, 127, 8192
CENTIPAWNS_PER_OUTPUT = ACTIVATION_ONE**2 * MAX_OUTPUT_WEIGHT / SUM_PER_CENTIPAWN
MAX_INPUT_WEIGHT = 1.9  # of each of two terms, so that 32 men cannot overflow 16 bits
WIN_SLOPE = 0.00368208
HELD_OUT_EVERY = 64  # games
BATCH = 8192
CHECKPOINT_EVERY = 2000  # batches
PART = 2048  # positions labelled at once

EXAMPLE = np.dtype([("board", "u1", SQUARES // 2), ("score", "<i2"), ("game", "<u2")])
NO_SCORE = -32768


class Network(nn.Module):
    """A weight is the sum of its own term and one that all zones, or all outputs, share.

    The shared terms learn from many more examples, and fill in for rare placements.
    """

    def __init__(self) -> None:
        super().__init__()
        self.own_inputs = nn.Parameter(torch.zeros(ZONES, PIECES * SQUARES, HIDDEN))
        self.shared_inputs = nn.Parameter(torch.randn(PIECES * SQUARES, HIDDEN) * 0.02)
        self.hidden_bias = nn.Parameter(torch.full((HIDDEN,), 0.1))
        self.own_output = nn.Parameter(torch.zeros(OUTPUTS, 2 * HIDDEN))
        self.shared_output = nn.Parameter(torch.randn(2 * HIDDEN) * 0.02)
        self.output_bias = nn.Parameter(torch.zeros(OUTPUTS))
        self.register_buffer("zones", torch.tensor(ZONE_OF_KING).repeat(1, 2).flatten())

    def inputs(self) -> Tensor:
        return (self.own_inputs + self.shared_inputs).flatten(0, 1)

    def output(self) -> Tensor:
        return (self.own_output + self.shared_output).clamp(-1, 1)

    def forward(self, boards: Boards) -> Tensor:
        """Centipawns for the mover."""
        inputs = (self.zones[boards.kings] * PIECES + boards.pieces) * SQUARES + boards.squares
        hidden = boards.sum_rows(self.inputs(), inputs)
        active = nn.functional.hardtanh(hidden + self.hidden_bias, 0, 1).square().flatten(1)
        total = boards.choose_output(active @ self.output().T + self.output_bias)
        return total * CENTIPAWNS_PER_OUTPUT

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for weights in (self.own_inputs, self.shared_inputs):
            weights.clamp_(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT)

    @torch.no_grad()
    def to_bytes(self) -> bytes:
        """The file format of data/network/README.md."""
        layers = [
            (self.inputs() * ACTIVATION_ONE, "<i2"),
            (self.hidden_bias * ACTIVATION_ONE, "<i2"),
            (self.output() * MAX_OUTPUT_WEIGHT, "<i2"),
            (self.output_bias * CENTIPAWNS_PER_OUTPUT, "<i4"),
        ]
        payload = b"".join(w.round().cpu().numpy().astype(kind).tobytes() for w, kind in layers)
        shape = (ZONES * PIECES * SQUARES, HIDDEN, OUTPUTS)
        return struct.pack("<8s5I", b"WARPMNET", 1, *shape, zlib.crc32(payload)) + payload


@dataclass
class Examples:
    nibbles: Tensor
    scores: Tensor
    held_out: Tensor

    def only(self, rows: Tensor) -> "Examples":
        return Examples(self.nibbles[rows], self.scores[rows], self.held_out[rows])

    @torch.no_grad()
    def scored_by(self, judge: Callable[[Boards], Tensor]) -> Tensor:
        # Filled in place: many small results between large temporaries would fragment the heap.
        scores = torch.empty_like(self.scores)
        for part, into in zip(self.nibbles.split(PART), scores.split(PART), strict=True):
            into.copy_(judge(Boards.unpack(part)))
        return scores

    def draw(self, count: int) -> "Examples":
        return self.only(torch.randint(len(self.scores), (count,), device=self.scores.device))


def win_chance(centipawns: Tensor) -> Tensor:
    return torch.sigmoid(centipawns * WIN_SLOPE)


def win_percent_error(found: Tensor, expected: Tensor) -> float:
    return 100 * float((win_chance(found) - win_chance(expected)).abs().mean())


def fit_scales(teacher: Teacher, evals: Examples) -> Tensor:
    """For each output, the centipawns of the games' evals that one unit of the teacher is worth."""
    units, outputs = evals.scored_by(teacher), evals.scored_by(lambda boards: boards.output)

    def fit(rows: Tensor) -> float:
        found, expected = units[rows], evals.scores[rows]
        scales = [hundredths / 100 for hundredths in range(20, 150)]
        return min(scales, key=lambda scale: win_percent_error(scale * found, expected))

    return torch.tensor([fit(outputs == output) for output in range(OUTPUTS)], device=units.device)


def load(path: Path, teacher: Teacher, device: str) -> tuple[Examples, Examples]:
    """Every position with the teacher's score, and those that have an eval with that."""
    records = torch.from_numpy(np.fromfile(path, dtype="u1").reshape(-1, EXAMPLE.itemsize))
    nibbles, numbers = records.to(device).split(SQUARES // 2, dim=1)
    scores, games = numbers.contiguous().view(torch.int16).unbind(dim=1)
    everything = Examples(nibbles, scores.float(), games % HELD_OUT_EVERY == 0)
    evals = everything.only(scores != NO_SCORE)
    scales = fit_scales(teacher, evals)
    print(f"{len(scores)} positions, {len(evals.scores)} with evals; scales {scales}", flush=True)
    everything.scores = everything.scored_by(lambda boards: teacher(boards) * scales[boards.output])
    return everything, evals


def train(
    network: Network,
    diet: list[tuple[Examples, int]],
    steps: int,
    rate: float,
    checkpoint: Path | None = None,
) -> None:
    """`diet` gives each source of examples with its number in a batch."""
    sources = [(examples.only(~examples.held_out), count) for examples, count in diet]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.05)
    stateful = (network, optimiser, schedule)
    if checkpoint and checkpoint.exists():
        for part, state in zip(stateful, torch.load(checkpoint, weights_only=False), strict=True):
            part.load_state_dict(state)
        torch.manual_seed(torch.initial_seed() + schedule.last_epoch)
    for step in range(schedule.last_epoch + 1, steps + 1):
        parts = [examples.draw(count) for examples, count in sources]
        found = win_chance(network(Boards.unpack(torch.cat([part.nibbles for part in parts]))))
        expected = win_chance(torch.cat([part.scores for part in parts]))
        # Labels know of tactics that no static score can; this loss lets those count less.
        loss = nn.functional.smooth_l1_loss(found, expected, beta=0.1)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        network.keep_in_range()
        if checkpoint and step % CHECKPOINT_EVERY == 0:
            unfinished = checkpoint.with_suffix(".part")
            torch.save([part.state_dict() for part in stateful], unfinished)
            unfinished.replace(checkpoint)
            print(f"step {step} of {steps}", flush=True)


def report(network: Network, **sources: Examples) -> None:
    for name, examples in sources.items():
        held_out = examples.only(examples.held_out)
        error = win_percent_error(held_out.scored_by(network), held_out.scores)
        print(f"held-out Win% error against the {name}: {error:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("teacher", type=Path, help="the network file of Stockfish 15.1")
    parser.add_argument("network", type=Path, help="the file to write")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--steps", type=int, default=60000, help="batches from the teacher alone")
    parser.add_argument("--mixed-steps", type=int, default=2000, help="batches with evals too")
    parser.add_argument("--checkpoint", type=Path, help="kept up to date, and resumed from")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    taught, evals = load(options.examples, Teacher(options.teacher, options.device), options.device)
    network = Network().to(options.device)
    train(network, [(taught, BATCH)], options.steps, rate=0.002, checkpoint=options.checkpoint)
    train(
        network, [(taught, 3 * BATCH // 4), (evals, BATCH // 4)], options.mixed_steps, rate=0.0002
    )
    report(network, teacher=taught, evals=evals)
    options.network.write_bytes(network.to_bytes())


if __name__ == "__main__":
    main()
