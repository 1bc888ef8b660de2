"""Labels positions with the network of Stockfish 15.1, as its `export_net` command writes it.

Running that network in batches labels a hundred million positions in the time that the engine
takes, through UCI, for a hundred thousand.
"""

import io
from pathlib import Path

import numpy as np
import torch
from boards import OUTPUTS, SQUARES, Boards
from torch import Tensor

VERSION = 0x7AF32F20
WIDTH, PLANES, KING_SQUARES = 1024, 11, 32
LAYERS = ((16, WIDTH), (32, 32), (1, 32))
# Its plane for each of our pieces, and for no piece. Both kings share one.
PLANE_OF_PIECE = (0, 1, 4, 5, 2, 3, 6, 7, 10, 10, 8, 9, 0, 0)


class Teacher:
    def __init__(self, path: Path, device: str) -> None:
        file = io.BytesIO(path.read_bytes())

        def read(kind: str, *shape: int) -> Tensor:
            data = file.read(int(np.prod(shape)) * np.dtype(kind).itemsize)
            return torch.from_numpy(np.frombuffer(data, kind).astype("f4")).view(shape).to(device)

        version, _, description_bytes = np.frombuffer(file.read(12), "<u4")
        if version != VERSION:
            raise ValueError(f"{path} is not a network of Stockfish 15.1")
        file.read(description_bytes + 4)
        inputs = KING_SQUARES * PLANES * SQUARES
        self.bias = read("<i2", WIDTH)
        self.rows = torch.cat([read("<i2", inputs, WIDTH), read("<i4", inputs, OUTPUTS)], dim=1)
        stacks = []
        for _ in range(OUTPUTS):
            file.read(4)
            stacks.append([(read("<i4", shape[0]), read("i1", *shape)) for shape in LAYERS])
        self.layers = [
            (torch.cat([bias for bias, _ in layer]), torch.cat([weights for _, weights in layer]))
            for layer in zip(*stacks, strict=True)
        ]
        self.planes = torch.tensor(PLANE_OF_PIECE, device=device)

    def layer(self, number: int, values: Tensor, boards: Boards) -> Tensor:
        bias, weights = self.layers[number]
        return boards.choose_output((values @ weights.T + bias).unflatten(1, (OUTPUTS, -1)))

    def __call__(self, boards: Boards) -> Tensor:
        """The mover's score, in Stockfish's internal units."""
        king = 4 * (7 - boards.kings // 8) + 7 - boards.kings % 8
        inputs = (king * PLANES + self.planes[boards.pieces]) * SQUARES + boards.squares
        hidden, material = boards.sum_rows(self.rows, inputs).split(WIDTH, dim=2)
        left, right = (hidden + self.bias).clamp(0, 127).chunk(2, dim=2)
        first = self.layer(0, (left * right / 128).floor().flatten(1), boards)
        values = torch.cat(
            [first[:, :15].square() / 2**19, first[:, :15] / 64, 0 * first[:, :2]], 1
        )
        second = self.layer(1, values.floor().clamp(0, 127), boards)
        third = self.layer(2, (second / 64).floor().clamp(0, 127), boards)[:, 0]
        balance = boards.choose_output(material[:, 0] - material[:, 1]) / 2
        return (balance + third + first[:, 15] * 9600 / (127 * 64)) / 16
