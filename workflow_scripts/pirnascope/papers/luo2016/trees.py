"""Growing and walking Gini trees on binned columns.

A random forest offers each node a random set of columns. Gathering those from a wide matrix
costs a cache miss per value, so the columns are shuffled and split into groups beforehand,
each stored as its own narrow matrix, and a node draws a group. One sample's candidate values
then share a cache line, and all candidates are scored together in vector registers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from pirnascope.compiling import compiled
from pirnascope.papers.luo2016.binning import N_BINS

WIDEST_GROUP = 64
PREFETCH_DISTANCE = 32
# A node is a row of (column, highest bin that goes left, left child, share of positives).
# The right child follows the left one, and a leaf's left child is 0.
NODE = np.dtype([("column", "i4"), ("bin", "i4"), ("left", "i4"), ("share", "f4")])


@intrinsic
def _prefetch(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        int32, pointer = ir.IntType(32), cgutils.voidptr_t
        prototype = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], prototype)
        builder.call(prefetch, [builder.inttoptr(arguments[0], pointer), *map(int32, (0, 3, 1))])

    return types.void(types.uintp), generate


@compiled
def gather_groups(bins: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The values of each group of `columns`, shape (groups, samples, width), and its bin count."""
    n_groups, width = columns.shape
    groups = np.empty((n_groups, len(bins), width), np.uint8)
    highest = np.zeros(bins.shape[1], np.uint8)
    for first in range(0, len(bins), 8):
        rows = range(first, min(first + 8, len(bins)))
        for row in rows:
            for column in range(bins.shape[1]):
                highest[column] = max(highest[column], bins[row, column])
        for group in range(n_groups):
            for row in rows:
                for slot in range(width):
                    groups[group, np.uint64(row), slot] = bins[np.uint64(row), columns[group, slot]]
    return groups, np.array([highest[group].max() + 1 for group in columns])


@compiled
def grow_tree(
    groups: np.ndarray,
    bin_counts: np.ndarray,
    columns: np.ndarray,
    groups_per_node: int,
    most_groups: int,
    labels: np.ndarray,
    seed: int,
) -> np.ndarray:
    """One tree on a bootstrap sample, grown until its leaves are pure or cannot be split.

    A node tries `groups_per_node` groups, and up to `most_groups` until one splits it.
    """
    np.random.seed(seed)
    weights = np.zeros(len(labels), np.float32)
    for _ in range(len(labels)):
        weights[int(np.random.random() * len(labels))] += 1
    samples = np.flatnonzero(weights).astype(np.uint32)
    spare = np.empty_like(samples)
    nodes = np.zeros(2 * len(samples), NODE)
    counts = np.empty(2 * N_BINS * WIDEST_GROUP, np.float32)
    lanes = np.empty(4 * WIDEST_GROUP, np.float32)

    n_nodes = 1
    stack = [(0, 0, len(samples), np.float32(len(labels)), np.float32((weights * labels).sum()))]
    while stack:
        index, start, stop, total, positives = stack.pop()
        node = nodes[index]
        node.share = positives / total
        if positives == 0 or positives == total:
            continue
        best, best_group = (np.float32(-1), 0, 0, np.float32(0), np.float32(0)), 0
        first_group = np.random.randint(len(groups))
        for tried in range(most_groups):
            if tried >= groups_per_node and best[0] >= 0:
                break
            group = (first_group + tried) % len(groups)
            _count(groups[group], samples[start:stop], labels, weights, bin_counts[group], counts)
            split = _best_split(counts, bin_counts[group], groups.shape[2], total, positives, lanes)
            if split[0] > best[0]:
                best, best_group = split, group
        gain, slot, last_bin, left_total, left_positives = best
        if gain < 0:
            continue
        middle = start + _partition(groups[best_group], slot, last_bin, samples[start:stop], spare)
        node.column, node.bin, node.left = columns[best_group, slot], last_bin, n_nodes
        stack.append((n_nodes + 1, middle, stop, total - left_total, positives - left_positives))
        stack.append((n_nodes, start, middle, left_total, left_positives))
        n_nodes += 2
    return nodes[:n_nodes].copy()


@njit(inline="always")
def _count(
    group: np.ndarray,
    samples: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    n_bins: int,
    counts: np.ndarray,
) -> None:
    """Fill `counts`, a flat (bin, class, slot) histogram."""
    address, width = group.ctypes.data, group.shape[1]
    for sample in samples[:PREFETCH_DISTANCE]:
        _prefetch(address + np.uint64(sample * width))
        _prefetch(address + np.uint64(sample * width + width - 1))
    for cell in range(n_bins * 2 * WIDEST_GROUP):
        counts[cell] = 0
    for index in range(len(samples)):
        ahead = samples[np.uint64(min(index + PREFETCH_DISTANCE, len(samples) - 1))]
        _prefetch(address + np.uint64(ahead * width))
        _prefetch(address + np.uint64(ahead * width + width - 1))
        sample = samples[index]
        weight, offset = weights[sample], labels[sample] * WIDEST_GROUP
        for slot in range(width):
            counts[np.uint64(group[sample, slot] * 2 * WIDEST_GROUP + offset + slot)] += weight


@njit(error_model="numpy")
def _best_split(
    counts: np.ndarray, n_bins: int, width: int, total: float, positives: float, lanes: np.ndarray
) -> tuple[Any, int, int, Any, Any]:
    """Gain (-1 if nothing splits), slot, last left bin, and the left side's size and positives."""
    # Four rows of one array, so that the compiler can see that they do not overlap.
    size_at, positives_at, gain_at, first_at = 0, WIDEST_GROUP, 2 * WIDEST_GROUP, 3 * WIDEST_GROUP
    for slot in range(WIDEST_GROUP):
        lanes[size_at + slot] = lanes[positives_at + slot] = 0
        lanes[gain_at + slot] = -1
    for bin_ in range(n_bins - 1):
        row = bin_ * 2 * WIDEST_GROUP
        for slot in range(WIDEST_GROUP):
            added = counts[np.uint64(row + WIDEST_GROUP + slot)]
            added_size = counts[np.uint64(row + slot)] + added
            left = lanes[size_at + slot] + added_size
            left_positives = lanes[positives_at + slot] + added
            lanes[size_at + slot], lanes[positives_at + slot] = left, left_positives
            excess = left_positives * total - left * positives
            # With one side empty this is 0/0, and NaN never compares as better.
            gain = excess * excess / (left * (total - left))
            is_better = gain > lanes[gain_at + slot]
            lanes[first_at + slot] = np.float32(bin_) if is_better else lanes[first_at + slot]
            lanes[gain_at + slot] = gain if is_better else lanes[gain_at + slot]

    # Small nodes tie often: a random start keeps the group's order from deciding.
    best = slot = int(np.random.random() * width)
    for _ in range(width):
        slot = slot + 1 if slot + 1 < width else 0
        if lanes[gain_at + slot] > lanes[gain_at + best]:
            best = slot
    if lanes[gain_at + best] < 0:
        return np.float32(-1), 0, 0, np.float32(0), np.float32(0)
    first = last = int(lanes[first_at + best])
    left = left_positives = np.float32(0)
    for bin_ in range(n_bins):
        added = counts[(2 * bin_ + 1) * WIDEST_GROUP + best]
        added_size = counts[2 * bin_ * WIDEST_GROUP + best] + added
        if bin_ > first and added_size:
            last = bin_
            break
        left, left_positives = left + added_size, left_positives + added
    # Cut in the middle of the empty bins between the two sides, as an exact tree does.
    cut = min((first + last - (np.random.random() < 0.5)) // 2, last - 1)
    return lanes[gain_at + best], best, cut, left, left_positives


@njit(inline="always")
def _partition(
    group: np.ndarray, slot: int, last_bin: int, samples: np.ndarray, spare: np.ndarray
) -> int:
    """Move the left side's samples to the front, in order and without branches."""
    n_left = n_right = 0
    for index in range(len(samples)):
        sample = samples[index]
        goes_left = group[sample, slot] <= last_bin
        samples[np.uint64(n_left)] = spare[np.uint64(n_right)] = sample
        n_left += goes_left
        n_right += not goes_left
    for index in range(n_right):
        samples[np.uint64(n_left + index)] = spare[index]
    return n_left


@compiled
def mean_leaf_share(nodes: np.ndarray, roots: np.ndarray, bins: np.ndarray) -> np.ndarray:
    """Walk every tree; tree t is `nodes[roots[t]:]`."""
    totals = np.zeros(len(bins))
    at = np.empty(16, np.uint32)
    for first in range(0, len(bins), 128):
        for root in roots:
            tree = nodes[root:]
            # Several rows step together, so that their memory waits overlap.
            for batch in range(first, min(first + 128, len(bins)), len(at)):
                size = min(len(at), len(bins) - batch)
                at[:] = 0
                moving = True
                while moving:
                    moving = False
                    for row in range(size):
                        node = tree[at[row]]
                        goes_right = bins[np.uint64(batch + row), np.uint32(node.column)] > node.bin
                        at[row] = node.left + goes_right if node.left else at[row]
                        moving |= node.left != 0
                for row in range(size):
                    totals[batch + row] += tree[at[row]].share
    return totals / len(roots)
