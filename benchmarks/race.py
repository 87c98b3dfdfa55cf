"""One workload: mlplab and each peer in turn, several times over."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.memory import PeakMemory
from benchmarks.peer_process import Peer
from benchmarks.workloads import WORKLOADS, with_epochs
from mlplab.spec.experiment import Spec

HEADER = """\
| Workload | Who | Seconds | Their time over ours | Target | Peak MB |
|---|---|---|---|---|---|"""


def race(
    name: str,
    ours: Callable[[Spec], float],
    memory: PeakMemory,
    data_dir: Path,
    device: str,
    repeats: int,
) -> None:
    """Prints rows of a Markdown table. Ratios are taken within a round, since machines drift."""
    workload = WORKLOADS[name]
    names = [peer for peer in workload.peers if _can_run(peer, device)]
    with ExitStack() as stack:
        peers = {
            peer: stack.enter_context(closing(Peer(peer, workload.spec, data_dir, device)))
            for peer in names
        }
        ours(with_epochs(workload.spec, 1))
        rounds = []
        for _ in range(repeats):
            with memory:
                our_seconds = ours(workload.spec)
            rounds.append(
                {"mlplab": our_seconds} | {n: peer.seconds() for n, peer in peers.items()}
            )

    seconds = {who: median(each[who] for each in rounds) for who in rounds[0]}
    print(f"| {name} | mlplab | {seconds['mlplab']:.2f} | | | {memory.megabytes:.0f} |")
    targets = workload.targets if device == "cpu" else workload.gpu_targets
    for who, peer in peers.items():
        ratio = median(each[who] / each["mlplab"] for each in rounds)
        cells = [f"{seconds[who]:.2f}", f"{ratio:.2f}×", verdict(ratio, targets.get(who))]
        print(f"| | {who} | {' | '.join(cells)} | {peer.memory.megabytes:.0f} |", flush=True)


def verdict(ratio: float, target: float | None) -> str:
    return f"{target:g}×, {'met' if ratio >= target else 'MISSED'}" if target else ""


def _can_run(peer: str, device: str) -> bool:
    if peer in ("scikit-learn", "jax", "peak") and device != "cpu":
        return False
    return peer != "jax" or find_spec("jax") is not None
