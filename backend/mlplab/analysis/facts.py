"""The facts that lessons speak of, and whether a step has been done."""

from collections import Counter

from mlplab.schemas.diagnosis import Case
from mlplab.schemas.lesson import Condition, Fact, LessonStep, StepResult, Value
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Activation, Linear, walk
from mlplab.spec.plan import Plan

Facts = dict[Fact, Value]


def judge(step: LessonStep, spec: Spec, facts: Facts) -> StepResult:
    if step.change or isinstance(step.after, Plan):
        is_changed = _all_hold(step.change, facts)
    else:
        is_changed = spec == step.after
    shown = {each.fact: facts[each.fact] for each in step.claim if each.fact in facts}
    if not is_changed or not ("status" in facts or all(each.fact in facts for each in step.claim)):
        return StepResult(is_changed=is_changed, holds=None, facts={})
    return StepResult(is_changed=True, holds=_all_hold(step.claim, facts), facts=shown)


def _all_hold(conditions: list[Condition], facts: Facts) -> bool:
    return all(each.fact in facts and each.holds(facts[each.fact]) for each in conditions)


def of_spec(spec: Spec) -> Facts:
    layers = [layer for _, layer in walk(spec.layers)]
    kinds, problem = Counter(layer.type for layer in layers), spec.data.problem
    return {
        "activations": sum(isinstance(layer, Activation) for layer in layers),
        "sigmoids": kinds["sigmoid"],
        "batchnorms": kinds["batchnorm"],
        "residuals": kinds["residual"],
        "dropouts": sum(getattr(layer, "p", 0) > 0 for layer in layers),
        "width": next((layer.units for layer in layers if isinstance(layer, Linear)), 0),
        "depth": kinds["linear"],
        "parameters": spec.parameters,
        "outputs": problem.outputs,
        "first_weight": str(spec.tensors[0].shape),
        "data": spec.data.name,
        "task": problem.task,
        "init": spec.init.scheme,
        "lr": spec.train.lr,
        "weight_decay": spec.train.weight_decay,
        "patience": spec.train.patience or 0,
        "seed": spec.train.seed,
        "noise": getattr(spec.data, "noise", 0),
        "rotate": getattr(spec.data, "rotate", 0),
        "shuffled": int(getattr(spec.data, "shuffle_pixels", 0)),
    }


def of_case(case: Case) -> Facts:
    if case.outcome != "finished" or case.vitals is None:
        return {"status": case.outcome} if case.outcome else {}
    kept, vitals = case.points[-1], case.vitals
    if case.spec.train.patience:
        kept = min(case.points, key=lambda point: point["val_loss"])
    return {
        "status": case.outcome,
        "train_loss": kept["train_loss"],
        "val_loss": kept["val_loss"],
        "val_accuracy": kept["val_accuracy"] or 0,
        "twins": vitals.now[0].twins or 0,
        "first_gradient": vitals.start[0].gradient or 0,
        "first_bias": vitals.largest_first_bias,
    }
