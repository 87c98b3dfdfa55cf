from mlplab.spec.grid import axes_of, coarse_to_fine


def grid(rows, columns):
    return [{"a": row, "b": [column]} for row in range(rows) for column in range(columns)]


def test_only_every_combination_is_a_grid():
    found = {axis.path: axis.values for axis in axes_of(grid(2, 3))}
    assert found == {"a": [0, 1], "b": [[0], [1], [2]]}
    assert axes_of(grid(2, 3)[1:]) == axes_of([{}]) == axes_of(grid(3, 3)[::4]) == []


def test_a_grid_is_trained_from_coarse_to_fine():
    order = coarse_to_fine(grid(5, 5))
    assert (order[:4], sorted(order[4:9])) == ([0, 4, 20, 24], [2, 10, 12, 14, 22])
    assert sorted(order) == list(range(25))
