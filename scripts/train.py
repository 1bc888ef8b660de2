#!/usr/bin/env python3
"""Trains the evaluation network on the file that warpmate_examples writes. Needs PyTorch."""

import argparse
import struct
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

PIECES, SQUARES, HIDDEN = 12, 64, 256
# The fixed-point scales of include/warpmate/engine/network.hpp.
ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, SUM_PER_CENTIPAWN = 255, 127, 8192
CENTIPAWNS_PER_OUTPUT = ACTIVATION_ONE**2 * MAX_OUTPUT_WEIGHT / SUM_PER_CENTIPAWN
MAX_INPUT_WEIGHT = 1.25  # of each of three terms, so that 32 men cannot overflow 16 bits
WIN_SLOPE = 0.00368208
HELD_OUT_EVERY = 32  # games
BATCH = 16384

EXAMPLE = np.dtype([("board", "u1", SQUARES // 2), ("score", "<i2"), ("game", "<u2")])


class Network(nn.Module):
    """An input's weight is the sum of its own, its mirror pair's and its piece's.

    The shared terms learn from many more examples, and fill in for rare placements.
    """

    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Parameter(torch.zeros(PIECES, 8, 8, HIDDEN))
        self.mirrored = nn.Parameter(torch.randn(PIECES, 8, 4, HIDDEN) * 0.02)
        self.piece = nn.Parameter(torch.randn(PIECES, 1, 1, HIDDEN) * 0.02)
        self.hidden_bias = nn.Parameter(torch.full((HIDDEN,), 0.1))
        self.output = nn.Parameter(torch.randn(2, HIDDEN) * 0.02)
        self.output_bias = nn.Parameter(torch.zeros(()))

    def inputs(self) -> Tensor:
        mirrored = torch.cat([self.mirrored, self.mirrored.flip(2)], dim=2)
        return (self.own + mirrored + self.piece).reshape(PIECES * SQUARES, HIDDEN)

    def forward(self, boards: Tensor) -> Tensor:
        """Centipawns for the mover, from a piece number for each square."""
        pieces = torch.arange(PIECES, device=boards.device, dtype=boards.dtype)
        features = (boards[:, None, :] == pieces[None, :, None]).flatten(1).float()
        weights = self.inputs()
        # The opponent sees the colours swapped and the ranks reversed.
        turned = weights.reshape(PIECES // 2, 2, 8, 8, HIDDEN).flip(1, 2).reshape(weights.shape)
        hidden = features @ torch.cat([weights, turned], dim=1) + self.hidden_bias.repeat(2)
        total = hidden.clamp(0, 1).square() @ self.output.flatten()
        return (total + self.output_bias) * CENTIPAWNS_PER_OUTPUT

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for weights in (self.own, self.mirrored, self.piece):
            weights.clamp_(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT)
        self.output.clamp_(-1, 1)

    @torch.no_grad()
    def to_bytes(self) -> bytes:
        """The file format of data/network/README.md."""
        layers = [
            self.inputs() * ACTIVATION_ONE,
            self.hidden_bias * ACTIVATION_ONE,
            self.output * MAX_OUTPUT_WEIGHT,
        ]
        payload = b"".join(w.round().cpu().numpy().astype("<i2").tobytes() for w in layers)
        payload += struct.pack("<i", round(float(self.output_bias) * CENTIPAWNS_PER_OUTPUT))
        header = struct.pack("<8s4I", b"WARPMNET", 1, PIECES * SQUARES, HIDDEN, zlib.crc32(payload))
        return header + payload


class Examples:
    def __init__(self, records: np.ndarray, device: str) -> None:
        self.nibbles = torch.from_numpy(records["board"].copy()).to(device)
        self.wins = win_chance(torch.from_numpy(records["score"].astype("f4")).to(device))

    def __len__(self) -> int:
        return len(self.wins)

    def boards(self, rows: Tensor) -> Tensor:
        packed = self.nibbles[rows]
        return torch.stack([packed & 15, packed >> 4], dim=2).flatten(1)


def win_chance(centipawns: Tensor) -> Tensor:
    return torch.sigmoid(centipawns * WIN_SLOPE)


def mirror_half(boards: Tensor) -> Tensor:
    """Without castling rights among the inputs, left and right are alike."""
    half = len(boards) // 2
    return torch.cat([boards[:half].reshape(-1, 8, 8).flip(2).flatten(1), boards[half:]])


@torch.no_grad()
def win_percent_error(network: Network, examples: Examples) -> float:
    rows = torch.arange(len(examples), device=examples.wins.device)
    found = torch.cat([win_chance(network(examples.boards(part))) for part in rows.split(BATCH)])
    return 100 * float((found - examples.wins).abs().mean())


def train(examples: Examples, held_out: Examples, options: argparse.Namespace) -> Network:
    network = Network().to(options.device)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=options.decay, fused=True)
    steps = options.epochs * -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, options.rate, steps, pct_start=0.05)
    for epoch in range(1, options.epochs + 1):
        for rows in torch.randperm(len(examples), device=options.device).split(BATCH):
            found = win_chance(network(mirror_half(examples.boards(rows))))
            # Labels know of tactics that no static score can; this loss lets those count less.
            loss = nn.functional.smooth_l1_loss(found, examples.wins[rows], beta=options.beta)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            network.keep_in_range()
        error = win_percent_error(network, held_out)
        print(f"epoch {epoch}: held-out Win% error {error:.3f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("network", type=Path, help="the file to write")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("--rate", type=float, default=0.003, help="the peak learning rate")
    parser.add_argument("--decay", type=float, default=0.1, help="the weight decay")
    parser.add_argument("--beta", type=float, default=0.1, help="where the loss turns linear")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    torch.set_float32_matmul_precision("high")
    records = np.fromfile(options.examples, dtype=EXAMPLE)
    is_held_out = records["game"] % HELD_OUT_EVERY == 0
    examples = Examples(records[~is_held_out], options.device)
    held_out = Examples(records[is_held_out], options.device)
    print(f"{len(examples)} examples, and {len(held_out)} held out")
    options.network.write_bytes(train(examples, held_out, options).to_bytes())


if __name__ == "__main__":
    main()
