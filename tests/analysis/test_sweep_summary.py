import pytest

from mlplab.analysis.sweep_summary import summary
from mlplab.analysis.verdict import judge
from mlplab.schemas.sweep import Group, Outcome, Sweep

DIVERGED = (None, None)
CAUTIOUS = [(0.66, 0.61), (0.67, 0.60), (0.65, 0.62)]
BOLD = [(1.30, 0.83), (1.35, 0.82), (1.27, 0.84)]


def said(*groups, by="loss", seeds=3):
    outcomes = [{n: Outcome(*run, None, 0.004) for n, run in enumerate(each)} for each in groups]
    judged = [
        Group(values={"width": 8 << at}, runs=["id"] * seeds, **dict(result))
        for at, result in enumerate(judge(outcomes, by))
    ]
    return summary(Sweep(data="xor", by=by, groups=judged))


def test_where_the_measures_disagree_it_says_so():
    assert said(CAUTIOUS, BOLD) == (
        "Setting 1 (width 8) did best, with a loss of 0.66. Its lead is more than luck. "
        "Loss and accuracy disagree: Setting 2 (width 16) has an accuracy of 83.0%, against 61.0%. "
        "That gap is more than luck, so choose by the measure that matters to you."
    )
    by_accuracy = said(CAUTIOUS, BOLD, by="accuracy")
    assert by_accuracy.startswith("Setting 2 (width 16) did best, with an accuracy of 83.0%.")
    assert "Setting 1 (width 8) has a loss of 0.66, against 1.31." in by_accuracy


def test_equal_accuracies_are_no_disagreement():
    slow, quick = ([(loss * n, 1.0) for n in (1, 1.1, 1.2)] for loss in (0.2, 0.1))
    for by in ("loss", "accuracy"):
        text = said(slow, quick, by=by)
        assert (text.startswith("Setting 2"), "disagree" in text) == (True, False)


@pytest.mark.parametrize(
    ("groups", "seeds", "words"),
    [
        ([CAUTIOUS, []], 3, "Too few runs"),
        ([CAUTIOUS[:1], BOLD[:1]], 3, "Too few runs"),
        ([[], []], 3, "nothing was compared"),
        ([CAUTIOUS[:1], BOLD[:1]], 1, "there is no verdict"),
        ([[DIVERGED] * 3] * 2, 3, "In 2 settings, 6 runs diverged"),
        ([CAUTIOUS, [DIVERGED] * 3], 3, "Setting 2 (width 16) diverged in 3 of 3 runs."),
        ([[*CAUTIOUS[:2], DIVERGED]], 3, "1 of 3"),
    ],
)
def test_it_claims_nothing_that_was_not_tested(groups, seeds, words):
    text = said(*groups, seeds=seeds)
    assert (words in text, "more than luck" in text) == (True, False)
