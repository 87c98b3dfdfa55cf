"""The doctor and the lessons."""

import time

import numpy as np

from mlplab.analysis import facts
from mlplab.analysis.doctor import diagnose, remark
from mlplab.content.lessons import LESSONS, STEPS, Lesson, StepName
from mlplab.scheduler.lab import Lab
from mlplab.schemas.alterations import Change
from mlplab.schemas.diagnosis import Case, Diagnosis
from mlplab.schemas.lesson import StepResult
from mlplab.schemas.scene import AlteredQuestion
from mlplab.server.routing import TheLab, api_router
from mlplab.server.sweeps import TheSweeps
from mlplab.spec.experiment import Spec
from mlplab.store.curve import spread
from mlplab.workers import calls

router = api_router("teaching")

_POINTS_FOR_THE_DOCTOR = 1000


@router.get("/runs/{run_id}/diagnosis")
async def diagnose_run(run_id: str, lab: TheLab) -> Diagnosis:
    """What is wrong, the root cause first, each with a spec that should do better."""
    start = time.perf_counter()
    case = await _case_of(lab, run_id)
    return Diagnosis(
        findings=diagnose(case), remark=remark(case), seconds=time.perf_counter() - start
    )


@router.get("/lessons")
async def list_lessons() -> list[Lesson]:
    return LESSONS


@router.post("/lessons/check")
async def check_step(
    step: StepName,
    spec: Spec,
    lab: TheLab,
    sweeps: TheSweeps,
    run: str | None = None,
    sweep: str | None = None,
) -> StepResult:
    """Whether the spec has the step's change, and whether its run or sweep bears the claim out."""
    known = facts.of_spec(spec)
    if run and (shown := lab.get(run)).has_ended and shown.spec == spec:
        known |= facts.of_case(await _case_of(lab, run))
    if run and STEPS[step].before.weights:
        known |= await _facts_of_weights(lab, run, spec)
    if sweep and (judged := sweeps.get(sweep)).status == "finished":
        known["worse_groups"] = sum(group.verdict == "worse" for group in judged.groups)
    return facts.judge(STEPS[step], spec, known)


async def _facts_of_weights(lab: Lab, run_id: str, spec: Spec) -> facts.Facts:
    """The spec's weights are tried in a copy of a run that differs from it in those alone."""
    run, weights = lab.get(run_id), spec.weights or {}
    is_same_network = run.spec.model_copy(update={"weights": spec.weights}) == spec
    if run.status != "paused" or not is_same_network or len(weights) < len(spec.tensors):
        return {}
    changes = [
        Change(tensor=name, index=list(index), value=value)
        for name, values in weights.items()
        for index, value in np.ndenumerate(np.array(values))
    ]
    lab.uploads.require_rows(spec.data)
    scene = await lab.consult(run_id, calls.draw, AlteredQuestion(show="nothing", changes=changes))
    return {"hand_accuracy": scene.effect.after.accuracy or 0} if scene.effect else {}


async def _case_of(lab: Lab, run_id: str) -> Case:
    run, vitals = lab.get(run_id), None
    lab.uploads.require_rows(run.spec.data)
    if run.weights_epoch is not None or (run.epoch and not run.has_ended):
        vitals = await lab.consult(run_id, calls.take_vitals)
    points = lab.events.points(run, spread(run.epoch, _POINTS_FOR_THE_DOCTOR))
    outcome = run.status if run.status in ("finished", "diverged") else None
    return Case(run.spec, points, outcome, vitals, run.threshold)
