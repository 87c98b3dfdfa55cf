from hypothesis import given
from hypothesis import strategies as st

from mlplab.store.curve import Curve, spread, thinned


def point(epoch, accuracy=None):
    losses = {"train_loss": 1 / epoch, "val_loss": 1e300 / epoch}
    return {"epoch": epoch, **losses, "train_accuracy": accuracy, "val_accuracy": accuracy}


def test_half_a_record_is_not_counted_and_is_written_over(tmp_path):
    curve = Curve(tmp_path / "curve")
    curve.write([point(1), point(2, 0.0), point(3)])
    curve.path.write_bytes(curve.path.read_bytes()[:-5])
    assert curve.epochs == 2
    curve.write([point(3, 0.1)])
    assert curve.read(range(1, curve.epochs + 1)) == [point(1), point(2, 0.0), point(3, 0.1)]


def test_thinning_keeps_the_start_whole_and_ten_million_epochs_small():
    assert [*thinned(2045, 2053)] == [2046, 2047, 2048, 2050, 2052, 2053]
    assert [*thinned(4093, 4104)] == [4094, 4096, 4100, 4104]
    assert len([*thinned(0, 10_000_000)]) < 15_000


@given(st.integers(0, 20_000), st.integers(0, 20_000))
def test_a_thinned_curve_is_the_same_after_rejoining(cut, more):
    assert {*thinned(0, cut), *thinned(cut, cut + more)} - {cut} == {*thinned(0, cut + more)} - {
        cut
    }


def test_a_spread_has_both_ends():
    assert (spread(0, 5), spread(1, 5), spread(9, 3)) == ([], [1], [1, 5, 9])
