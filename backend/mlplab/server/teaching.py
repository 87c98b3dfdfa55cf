"""The doctor and the lessons."""

import time

from mlplab.analysis import facts
from mlplab.analysis.doctor import diagnose, remark
from mlplab.content.lessons import LESSONS, STEPS, Lesson, StepName
from mlplab.scheduler import models
from mlplab.schemas.diagnosis import Diagnosis
from mlplab.schemas.lesson import StepResult
from mlplab.server.routing import TheLab, api_router
from mlplab.server.sweeps import TheSweeps
from mlplab.spec.experiment import Spec

router = api_router("teaching")


@router.get("/runs/{run_id}/diagnosis")
async def diagnose_run(run_id: str, lab: TheLab) -> Diagnosis:
    """What is wrong, the root cause first, each with a spec that should do better."""
    start = time.perf_counter()
    case = await models.case_of(lab, run_id)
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
        known |= facts.of_case(await models.case_of(lab, run))
    if sweep and (judged := sweeps.get(sweep)).status == "finished":
        known["worse_groups"] = sum(group.verdict == "worse" for group in judged.groups)
    return facts.judge(STEPS[step], known)
