"""A short way to write a lesson's steps."""

from contextlib import suppress
from typing import Any, NamedTuple

from mlplab.schemas.lesson import Condition, LessonStep, LessonView, Value
from mlplab.spec.experiment import Spec
from mlplab.spec.plan import Plan
from mlplab.spec.shorthand import Document
from mlplab.spec.variation import vary


class Step(NamedTuple):
    name: str
    edit: Document | Spec | Plan
    answer: int
    """The right prediction."""
    change: str = ""
    """How the change is known, such as "width = 8 and depth = 2"."""
    claim: str = ""
    goal: LessonView | None = None


_Edit = tuple[str, Document | Spec | Plan, int, str, str]
"""A step with no goal, which may be written as a plain tuple."""


def changed(spec: Spec, **values: Any) -> Spec:
    return Spec.model_validate(vary(spec, values))


def steps(*script: Spec | LessonView | Step | _Edit) -> list[LessonStep]:
    """A step starts where the one before ended, unless a spec or a view stands between them."""
    made, opening = [], LessonView()
    for entry in script:
        if isinstance(entry, Spec):
            before = entry
        elif isinstance(entry, LessonView):
            opening = entry
        else:
            name, edit, answer, change, claim, goal = Step(*entry)
            after = changed(before, **edit) if isinstance(edit, dict) else edit
            made.append(
                LessonStep(
                    name=name,
                    before=before,
                    opening=opening,
                    after=after,
                    goal=goal,
                    answer=answer,
                    change=_conditions(change),
                    claim=_conditions(claim),
                )
            )
            before = after if isinstance(after, Spec) else before
            opening = goal or opening
    return made


def _conditions(written: str) -> list[Condition]:
    conditions = []
    for each in filter(None, written.split(" and ")):
        fact, relation, text = each.split(" ", 2)
        value: Value = text
        with suppress(ValueError):
            value = float(text)
        conditions.append(
            Condition.model_validate({"fact": fact, "relation": relation, "value": value})
        )
    return conditions
