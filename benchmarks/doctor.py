"""How often the doctor names a planted fault, flags a healthy run, and cures what it finds."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from benchmarks.patients import Patient, patients
from benchmarks.product import Product

TUNING_SEED = 1
"""The thresholds were set on these cases alone."""
HELD_OUT_SEED = 2


@dataclass(frozen=True)
class Visit:
    fault: str | None
    codes: list[str]
    is_cured: bool
    """By the fix of the first finding."""


def examine_all(product: Product, seed: int, each: int) -> list[Visit]:
    with ThreadPoolExecutor(3) as threads:
        return list(threads.map(lambda one: _visit(product, one), patients(seed, each)))


def rates(visits: list[Visit]) -> tuple[float, float, float]:
    """The shares of faults named, of healthy runs flagged, and of faults cured."""
    ill = [visit for visit in visits if visit.fault]
    healthy = [visit for visit in visits if not visit.fault]
    return (
        sum(visit.fault in visit.codes for visit in ill) / len(ill),
        sum(bool(visit.codes) for visit in healthy) / len(healthy),
        sum(visit.is_cured for visit in ill) / len(ill),
    )


def measure(product: Product) -> None:
    visits = examine_all(product, HELD_OUT_SEED, each=20)
    named, flagged, cured = rates(visits)
    print(
        f"\nThe doctor, on {len(visits)} held-out runs: {named:.1%} of faults named (target 90%), "
        f"{flagged:.1%} of healthy runs flagged (5%), {cured:.1%} cured (85%)."
    )
    misses = Counter(
        (each.fault, *each.codes)
        for each in visits
        if (each.fault not in each.codes if each.fault else each.codes)
    )
    for (fault, *codes), times in misses.items():
        print(f"{fault or 'healthy'} taken for {', '.join(map(str, codes)) or 'healthy'}: {times}")


def _visit(product: Product, patient: Patient) -> Visit:
    run = product.run_to_the_end(patient.spec.model_dump(mode="json"))
    findings = product.call("GET", f"/runs/{run['id']}/diagnosis")["findings"]
    fixed = product.run_to_the_end(findings[0]["fix"]) if patient.fault and findings else run
    return Visit(patient.fault, [each["code"] for each in findings], _loss(fixed) < _loss(run))


def _loss(run: dict[str, Any]) -> float:
    return float(run["validation"]["loss"]) if run["validation"] else math.inf
