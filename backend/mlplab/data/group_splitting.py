"""A split that keeps groups of rows whole, and still gives each class its shares."""

import numpy as np
from numpy.typing import NDArray

from mlplab.data.splitting import Rows, split

_MOST_DRAWS = 20
_MOST_ROWS_DRAWN = 2_000_000


def split_groups(
    classes: Rows, fractions: list[float], seed: int, groups: Rows, copies: Rows
) -> list[Rows]:
    """Rows with the same number in `groups` stay together, and so do those in `copies`.

    A group that is too large to hold out trains. The parts are as `split` gives them.
    """
    ideal = split(classes, fractions, seed)
    wanted = np.array([np.bincount(classes[part], minlength=classes.max() + 1) for part in ideal])
    groups = _with_copies(groups, copies, classes, wanted[0])
    if groups.max() + 1 == len(groups):
        return ideal
    rng = np.random.default_rng(seed)

    # A group of several classes is drawn for one, and brings the others along, so luck has a part.
    best, least_miss = groups, np.inf
    for _ in range(min(_MOST_DRAWS, _MOST_ROWS_DRAWN // len(groups) + 1)):
        part_of = _draw(classes, groups, wanted, rng)[groups]
        counts = np.bincount(part_of * wanted.shape[1] + classes, minlength=wanted.size)
        miss = (np.square(counts - wanted.ravel()) / wanted.ravel().clip(1)).sum()
        if miss < least_miss:
            best, least_miss = part_of, miss
        if not miss:
            break
    return [rng.permutation(np.flatnonzero(best == part)) for part in range(len(wanted))]


def _with_copies(groups: Rows, copies: Rows, classes: Rows, training_rows: Rows) -> Rows:
    """Joins the groups that share a row, and numbers them from 0."""
    from scipy.sparse import coo_array, csgraph  # Here, so that the engine can do without it.

    rows = len(groups)
    groups, copies = (np.unique(each, return_inverse=True)[1] for each in (groups, copies))
    links = coo_array((np.ones(rows, bool), (groups, rows + copies)), shape=(2 * rows, 2 * rows))
    joined = csgraph.connected_components(links, directed=False)[1][groups].astype(int)
    # Copies that make up much of the table, and overflow even training, repeat by nature.
    sizes = np.bincount(joined)
    for group in np.flatnonzero(sizes > rows / 4):
        members = joined == group
        if (np.bincount(classes[members], minlength=len(training_rows)) > training_rows).any():
            joined[members] = len(sizes) + groups[members]
    return np.unique(joined, return_inverse=True)[1]


def _draw(classes: Rows, groups: Rows, wanted: Rows, rng: np.random.Generator) -> Rows:
    """The part of each group. The rarest class chooses first, among the groups that it is in."""
    part_of = np.full(groups.max() + 1, -1)
    for label in wanted.sum(axis=0).argsort(kind="stable"):
        members, sizes = np.unique(groups[classes == label], return_counts=True)
        for part in range(len(wanted) - 1, 0, -1):
            room = wanted[part, label] - sizes[part_of[members] == part].sum()
            free = rng.permutation(np.flatnonzero(part_of[members] < 0))
            if len(free) and not (part_of[members] == 0).any():
                free = np.delete(free, sizes[free].argmax())  # Something is left to learn from.
            part_of[members[free[_filling(sizes[free], room)]]] = part
        part_of[members[part_of[members] < 0]] = 0
    for part in range(1, len(wanted)):
        training = np.flatnonzero(part_of == 0)
        if len(training) > 1 and part not in part_of:
            part_of[training[np.bincount(groups)[training].argmin()]] = part
    return part_of


def _filling(sizes: Rows, room: int) -> NDArray[np.bool_]:
    """Which of these to take, in order, so that they come near to `room`."""
    taken = np.zeros(len(sizes), bool)
    # No one group should make most of a score, while smaller ones can fill the room.
    for most in (room / 2, room):
        while len(fitting := np.flatnonzero(~taken & (sizes <= min(most, room)))):
            chosen = fitting[sizes[fitting].cumsum() <= room]
            taken[chosen] = True
            room -= sizes[chosen].sum()
    if len(near := np.flatnonzero(~taken & (sizes < 2 * room))):
        taken[near[sizes[near].argmin()]] = True
    return taken
