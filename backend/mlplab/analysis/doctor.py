"""Why a run goes badly, from its spec and what was measured. Each rule is one function."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median

from mlplab.analysis import cures
from mlplab.analysis.groups import about_suspects
from mlplab.analysis.leaks import suspected_leaks
from mlplab.messages import Message, sentences
from mlplab.schemas.diagnosis import Case, Code, RareClass, Symptom, Vitals
from mlplab.schemas.scene import LayerHealth
from mlplab.spec.base import SpecPath
from mlplab.spec.layers import Linear, is_one_linear, walk
from mlplab.spec.reading import show, show_all

# Errors and losses are judged as shares of a constant guess's, which makes them alike for all data.
_GOOD_FIT = 0.03
_ROOM_TO_IMPROVE = 0.07
_NOTHING_LEARNT = 0.93
_JUMPS = 0.04
_RISE = 0.07
_FADING = 30
_FAINT_GRADIENT = 1e-3
_HUGE_GRADIENT = 50
_DEAD = 0.6
_ROWS_FOR_A_THRESHOLD = 10
_EPOCHS_TO_TELL = 10
_EPOCHS_OF_AN_ENDLESS_RUN = 500


def diagnose(case: Case) -> list[Symptom]:
    """The root cause first. What merely follows from a fault of design is left unsaid."""
    vitals = case.vitals
    if case.outcome == "diverged":
        return [*(_exploding(case, vitals) if vitals else ()), *_diverged(case)]
    if vitals is None or not case.points:
        return list(_no_activation(case))
    if built_in := [*_symmetric(case, vitals), *_no_activation(case)]:
        return built_in
    if not case.outcome and case.points[-1]["epoch"] < _EPOCHS_TO_TELL:
        return []
    rules = (_exploding, _unstable, _dead, _vanishing, _overfitting)
    found = [symptom for rule in rules for symptom in rule(case, vitals)]
    return found or list(_underfitting(case, vitals))


def remark(case: Case) -> Message | None:
    groups = about_suspects(case.vitals.suspected_groups if case.vitals else [])
    said = [
        *suspected_leaks(case.spec.data),
        *groups,
        *_nothing_to_learn(case),
        *_rare_classes(case),
    ]
    return sentences(said) if said else None


def _nothing_to_learn(case: Case) -> Iterator[Message]:
    if not case.vitals or case.outcome != "finished":
        return
    errors = case.vitals.errors
    # A rare class hardly moves the errors, however well its rows are ranked.
    has_signal = any(each.stands_out for each in case.vitals.rare_classes)
    if min(errors.val, errors.simple) > _NOTHING_LEARNT * errors.constant and not has_signal:
        yield Message("doctor-nothing-to-learn")


def _rare_classes(case: Case) -> Iterator[Message]:
    rare = case.vitals.rare_classes if case.vitals and case.outcome != "diverged" else []
    if rare and case.threshold is not None:
        labels = case.spec.data.problem.labels
        assert labels
        # The run's threshold is a probability of the second label.
        threshold = case.threshold if rare[0].label == labels[1] else 1 - case.threshold
        yield from _rare_one_of_two(rare[0], threshold)
    elif missed := [each for each in rare if 2 * each.found < each.rows]:
        yield Message(
            "doctor-rare-classes-missed",
            labels=show_all([each.label for each in missed]),
            found=sum(each.found for each in missed),
            rows=sum(each.rows for each in missed),
        )


def _rare_one_of_two(rare: RareClass, threshold: float) -> Iterator[Message]:
    share, label = f"{100 * rare.share:.2g}%", show(rare.label)
    if not rare.rows:
        yield Message("doctor-rare-class-unseen", share=share, label=label)
        return
    yield Message(
        "doctor-rare-class",
        share=share,
        label=label,
        threshold=f"{threshold:.4g}",
        found=rare.found,
        rows=rare.rows,
        alarms=rare.false_alarms,
    )
    if rare.rows < _ROWS_FOR_A_THRESHOLD:
        yield Message("doctor-rare-class-few")


def _no_activation(case: Case) -> Iterator[Symptom]:
    layers, vitals = case.spec.layers, case.vitals
    if is_one_linear(layers) and not (vitals and vitals.errors.train < _GOOD_FIT):
        linears = [path for path, layer in walk(layers) if isinstance(layer, Linear)]
        message = Message("doctor-no-activation", linears=len(linears) + 1)
        yield _symptom(case, "no_activation", message, cures.add_activations, linears[0])


def _diverged(case: Case) -> Iterator[Symptom]:
    last = case.points[-1]["epoch"] if case.points else 0
    message = Message("doctor-diverged", epoch=last + 1, rate=f"{cures.highest_rate(case.spec):g}")
    stretch = [max(0, last - 3), last + 1]
    yield _symptom(case, "diverged", message, cures.lower_rate_and_clip, epochs=stretch)


def _symmetric(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    for first, now in zip(vitals.start[:-1], vitals.now, strict=False):
        if min(first.twins or 0, now.twins or 0) >= 0.5:
            message = Message(
                "doctor-symmetric", share=f"{now.twins:.0%}", layer=_number(now.path, case)
            )
            yield _symptom(case, "symmetric_units", message, cures.usual_start, now.path)
            return


def _exploding(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    steepest = max(vitals.start, key=lambda layer: layer.gradient or 0)
    is_harmed = case.outcome == "diverged" or _fits_poorly(vitals) or _is_worse(vitals, 0.15)
    is_harmed = (
        is_harmed
        or case.points[-1]["val_loss"] > (vitals.errors.simple + 0.5) * vitals.constant_loss
    )
    if (steepest.gradient or 0) > _HUGE_GRADIENT and is_harmed:
        message = Message(
            "doctor-exploding",
            layer=_number(steepest.path, case),
            gradient=f"{steepest.gradient:.2g}",
        )
        cure = cures.usual_start_and_clip
        yield _symptom(case, "exploding_gradients", message, cure, steepest.path)


def _vanishing(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    if len(_linears(vitals.start)) < 3 or not _fits_poorly(vitals):
        return
    (first, *_, last), first_now = _linears(vitals.start), _linears(vitals.now)[0]
    faint, strong = first.gradient or 0, last.gradient or 0
    has_faded = faint * _FADING < strong or faint < _FAINT_GRADIENT
    is_still_faint = (first_now.gradient or 0) < 10 * _FAINT_GRADIENT
    if has_faded and is_still_faint and vitals.errors.train > 0.5:
        message = Message(
            "doctor-vanishing",
            faint=f"{faint:.1e}",
            layer=_number(first.path, case),
            strong=f"{strong:.1e}",
        )
        yield _symptom(case, "vanishing_gradients", message, cures.keep_the_signal, first.path)


def _dead(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    # The others pass a gradient below zero, so their units are not lost.
    mortal = {path for path, layer in walk(case.spec.layers) if layer.can_die}
    pairs = [pair for pair in zip(vitals.start, vitals.now, strict=True) if pair[0].path in mortal]
    if not pairs:
        return
    first, now = max(pairs, key=lambda pair: pair[1].dead or 0)
    dead, at_first = now.dead or 0, first.dead or 0
    is_harmed = _is_worse(vitals, _ROOM_TO_IMPROVE) or dead - at_first > 0.7
    if dead >= _DEAD and is_harmed and (dead - at_first > 0.25 or dead == 1):
        message = Message(
            "doctor-dead",
            share=f"{dead:.0%}",
            layer=_number(now.path, case),
            at_first=f"{at_first:.0%}",
        )
        cure = cures.usual_start if case.spec.weights and at_first >= _DEAD else cures.revive
        yield _symptom(case, "dead_units", message, cure, now.path)


def _unstable(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    late = case.points[len(case.points) // 2 - 1 :] if len(case.points) > 1 else case.points
    train, val = (
        [point[key] / vitals.constant_loss for point in late] for key in ("train_loss", "val_loss")
    )
    rate, stretch = cures.highest_rate(case.spec), [late[0]["epoch"], late[-1]["epoch"]]
    excess = rate / cures.usual_rate(case.spec)
    # Dropout makes the training loss jump, and overconfidence the validation loss. A rate, both.
    jumps = min(_mean_rise(train) * 2, _mean_rise(val))
    is_harmed = _is_worse(vitals, _GOOD_FIT) or jumps > 3 * _JUMPS
    if jumps > _JUMPS / (2 if excess > 5 else 1) and is_harmed and excess > 1:
        size = 2 * _mean_rise(val) * vitals.constant_loss
        message = Message("doctor-jumps", epoch=stretch[0], size=f"{size:.2g}", rate=f"{rate:g}")
    elif excess > 5 and _is_worse(vitals, _GOOD_FIT) and _was_thrown(case, vitals):
        worst = max(case.points, key=lambda point: point["train_loss"])
        stretch = [max(0, worst["epoch"] - 2), worst["epoch"] + 2]
        message = Message(
            "doctor-thrown",
            epoch=worst["epoch"],
            loss=f"{worst['train_loss']:.3g}",
            constant=f"{vitals.constant_loss:.3g}",
            rate=f"{rate:g}",
        )
    else:
        return
    yield _symptom(case, "unstable", message, cures.lower_rate, epochs=stretch)


def _overfitting(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    points, train = case.points, case.spec.train
    if train.patience or len(points) < 4:
        return
    # Medians of short stretches, so that neither a lucky epoch nor a spike counts.
    size = max(1, len(points) // 20)
    stretches = [points[max(0, end - size) : end] for end in range(len(points), 0, -size)]
    val = [median(point["val_loss"] for point in each) for each in stretches]
    best = stretches[val.index(min(val))][-1]
    rise, last = val[0] - min(val), points[-1]
    has_risen = rise > max(_RISE * min(vitals.constant_loss, 0.7), 0.15 * min(val))
    lowest = min(point["train_loss"] for point in stretches[0])
    if has_risen and lowest < min(best["train_loss"], 0.7 * val[0]):
        message = Message(
            "doctor-overfitting",
            epoch=best["epoch"],
            lowest=f"{min(val):.3g}",
            now=f"{val[0]:.3g}",
            training=f"{lowest:.2g}",
        )
        stretch = [best["epoch"], last["epoch"]]
        yield _symptom(case, "overfitting", message, cures.stop_early, epochs=stretch)


def _underfitting(case: Case, vitals: Vitals) -> Iterator[Symptom]:
    last, errors = case.points[-1]["epoch"], vitals.errors
    has_had_time = case.outcome or (not case.spec.train.epochs and last > _EPOCHS_OF_AN_ENDLESS_RUN)
    if has_had_time and _fits_poorly(vitals):
        message = Message(
            "doctor-underfitting", own=f"{errors.train:.0%}", simple=f"{errors.simple:.0%}"
        )
        yield _symptom(case, "underfitting", message, cures.fit_more, epochs=[last // 2, last])


def _is_worse(vitals: Vitals, margin: float) -> bool:
    """Than a simple method, on new rows, and by more than chance."""
    errors = vitals.errors
    return errors.val - errors.simple > max(margin, 2 * errors.doubt)


def _fits_poorly(vitals: Vitals) -> bool:
    errors = vitals.errors
    return _is_worse(vitals, _ROOM_TO_IMPROVE) and errors.train > errors.simple + _ROOM_TO_IMPROVE


def _was_thrown(case: Case, vitals: Vitals) -> bool:
    """Whether steps left it worse off than knowing nothing."""
    return max(point["train_loss"] for point in case.points) > 1.2 * vitals.constant_loss


def _mean_rise(losses: list[float]) -> float:
    return fmean([max(0, after - before) for before, after in pairwise(losses)] or [0])


def _linears(layers: list[LayerHealth]) -> list[LayerHealth]:
    return [layer for layer in layers if layer.twins is not None]


def _number(path: SpecPath, case: Case) -> str:
    """As the page counts: 3.1 is the first layer in the third, and the output comes last."""
    places = [step + 1 for step in path if isinstance(step, int)]
    return ".".join(map(str, places or [len(case.spec.layers) + 1]))


def _symptom(
    case: Case,
    code: Code,
    message: Message,
    cure: cures.Cure,
    path: SpecPath | None = None,
    epochs: list[int] | None = None,
) -> Symptom:
    fix, words = cures.apply(cure, case.spec)
    return Symptom(code=code, message=message, cure=words, fix=fix, path=path, epochs=epochs)
