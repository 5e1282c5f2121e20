"""Several features side by side, as one structured array with a field for each.

`blocks["spectrum"]` is that feature's matrix and `blocks[rows]` is a subset of the samples,
so scikit-learn's splitters take it like any other X.
"""

from collections.abc import Mapping

import numpy as np

from pirnascope.io.text import PathLike


def join_blocks(matrices: Mapping[str, np.ndarray]) -> np.ndarray:
    layout = [(name, matrix.dtype, matrix.shape[1:]) for name, matrix in matrices.items()]
    blocks = np.empty(len(next(iter(matrices.values()))), np.dtype(layout, align=True))
    for name, matrix in matrices.items():
        blocks[name] = matrix
    return blocks


def save_block(matrix: np.ndarray, path: PathLike) -> None:
    """An object array holds one vector of any length for each sample."""
    if matrix.dtype == object:
        np.savez(path, values=np.concatenate(list(matrix)), sizes=list(map(len, matrix)))
    else:
        np.savez(path, values=matrix)


def load_blocks(paths: Mapping[str, PathLike]) -> np.ndarray:
    """Each cached matrix that has any columns becomes the field of its name."""
    matrices = {}
    for name, path in paths.items():
        with np.load(path) as saved:
            values = saved["values"]
            matrices[name] = ragged(values, saved["sizes"]) if "sizes" in saved else values
    return join_blocks({name: matrix for name, matrix in matrices.items() if matrix.size})


def ragged(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.fromiter(np.split(values, np.cumsum(sizes)[:-1]), object, len(sizes))
