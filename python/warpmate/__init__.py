"""Chess databases as Arrow tables and NumPy arrays, searched on GPUs or on all CPU cores.

Each function takes the options of the command that does the same work, with underscores in their
names. `warpmate annotate --help` lists them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from warpmate._native import version as __version__

if TYPE_CHECKING:
    from warpmate._annotate import annotate
    from warpmate._parquet import write_parquet
    from warpmate._positions import bitboards, evaluate, perft
    from warpmate._tables import games, moves, players

__all__ = [
    "__version__",
    "annotate",
    "bitboards",
    "evaluate",
    "games",
    "moves",
    "perft",
    "players",
    "write_parquet",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads pyarrow only for a function, since the command must start without its threads."""
        for part in ("_tables", "_positions", "_annotate", "_parquet") if name in __all__ else ():
            if name in vars(module := import_module(f"warpmate.{part}")):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'warpmate' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
