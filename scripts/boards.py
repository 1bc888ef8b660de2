"""Batches of positions, as the network and its teacher read them. The mover is always White."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.autograd.function import FunctionCtx

# A piece is twice its kind (pawn, bishop, knight, rook, king, queen), plus 1 for the opponent's.
PIECES, SQUARES, KING, EMPTY = 12, 64, 8, 12
MOST_MEN = 32
OUTPUTS = 8


def sum_runs(table: Tensor, rows: Tensor, sizes: Tensor) -> Tensor:
    """Cuts `rows` into runs of the given sizes, and sums the table over each."""
    return torch.nn.functional.embedding_bag(
        rows, table.detach(), sizes.cumsum(0) - sizes, mode="sum"
    )


class RowSums(torch.autograd.Function):
    """The gradient of `sum_runs` is itself such a sum, which is faster than PyTorch's own way."""

    @staticmethod
    def forward(context: FunctionCtx, table: Tensor, rows: Tensor, sizes: Tensor) -> Tensor:
        context.saved = (len(table), rows, sizes)
        return sum_runs(table, rows, sizes)

    @staticmethod
    def backward(context: FunctionCtx, gradient: Tensor) -> tuple[Tensor, None, None]:
        height, rows, sizes = context.saved
        users = torch.repeat_interleave(sizes)[rows.short().argsort(stable=True)]
        return sum_runs(gradient.contiguous(), users, rows.bincount(minlength=height)), None, None


@dataclass
class Boards:
    """Each man's piece and square as the mover and as the opponent see them: [board, side, man].

    Either side sees itself as White, with its king on files e to h.
    """

    pieces: Tensor
    squares: Tensor
    present: Tensor
    kings: Tensor  # [board, side, 1]
    output: Tensor  # [board], by the number of men

    @staticmethod
    def unpack(nibbles: Tensor) -> "Boards":
        board = torch.stack([nibbles & 15, nibbles >> 4], dim=2).flatten(1)
        pieces, squares = (part[:, :MOST_MEN].long() for part in board.sort(dim=1, stable=True))
        present = pieces != EMPTY
        pieces = torch.stack([pieces, pieces ^ 1], dim=1)
        squares = torch.stack([squares, squares ^ 56], dim=1)
        kings = (squares * (pieces == KING)).sum(dim=2, keepdim=True)
        mirror = 7 * (kings % 8 < 4)
        output = (present.sum(dim=1) - 1) // 4
        return Boards(pieces, squares ^ mirror, present[:, None], kings ^ mirror, output)

    def sum_rows(self, table: Tensor, inputs: Tensor) -> Tensor:
        """For each side, the sum of the rows that its men's inputs name."""
        sizes = self.present.sum(dim=2).expand(-1, 2).flatten()
        sums: Tensor = RowSums.apply(table, inputs.masked_select(self.present), sizes)
        return sums.unflatten(0, (-1, 2))

    def choose_output(self, values: Tensor) -> Tensor:
        """From [board, output, ...], each board's own."""
        index = self.output.reshape(-1, *[1] * (values.dim() - 1))
        return values.take_along_dim(index, dim=1).squeeze(1)
