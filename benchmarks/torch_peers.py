"""The PyTorch that a user would write. Each peer prepares its data and gives the part to time."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Subset

from mlplab.data.dataset import Dataset
from mlplab.data.image_files import torchvision_class
from mlplab.engine.network import build_network, linears
from mlplab.engine.routine import Part
from mlplab.spec.data import ImageData
from mlplab.spec.experiment import Spec

Timed = Callable[[], object]
Batches = Callable[[], Iterable[tuple[Tensor, Tensor]]]

_LOSSES: dict[str, Callable[[], nn.Module]] = {
    "regression": nn.MSELoss,
    "binary": nn.BCEWithLogitsLoss,
    "multiclass": nn.CrossEntropyLoss,
}


def _fit(spec: Spec, train: Batches, val: Batches, device: torch.device, fused: bool) -> float:
    settings, task = spec.train, spec.data.problem.task
    torch.manual_seed(settings.seed)
    model, criterion = build_network(spec).to(device), _LOSSES[task]()
    kind = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam, "adamw": torch.optim.AdamW}
    optimizer = kind[settings.optimizer](
        model.parameters(), settings.lr, weight_decay=settings.weight_decay, fused=fused or None
    )
    for epoch in range(settings.epochs or 0):
        optimizer.param_groups[0]["lr"] = settings.rate_after(epoch)
        model.train()
        train_loss = 0.0
        for x, y in train():
            optimizer.zero_grad()
            loss = criterion(model(x.to(device)), y.to(device))
            loss.backward()
            if settings.clip_norm:
                nn.utils.clip_grad_norm_(model.parameters(), settings.clip_norm)
            optimizer.step()
            # On a GPU, a careful user would not wait for each step's loss.
            train_loss += loss.detach() if fused and loss.is_cuda else loss.item()
        model.eval()
        with torch.no_grad():
            losses = [criterion(model(x.to(device)), y.to(device)).item() for x, y in val()]
    return sum(losses) / len(losses)


def plain(spec: Spec, data: Dataset, _: Path, fused: bool = False) -> Timed:
    """Tensors held in memory. Pictures that are turned are prepared batch by batch."""
    x, y = data.inputs(data.train), data.targets[data.train]
    val = [(data.inputs(data.val), data.targets[data.val])]
    is_turned = isinstance(spec.data, ImageData) and spec.data.rotate

    def train() -> Iterable[tuple[Tensor, Tensor]]:
        for rows in torch.randperm(len(x), device=x.device).split(spec.batch_rows):
            yield data.inputs(data.train[rows], training=True) if is_turned else x[rows], y[rows]

    return partial(_fit, spec, train, lambda: val, x.device, fused)


tuned = partial(plain, fused=True)


def tutorial(spec: Spec, data: Dataset, data_dir: Path) -> Timed:
    """torchvision's transforms and a `DataLoader`."""
    from torchvision import transforms

    assert isinstance(spec.data, ImageData)
    standardize = [transforms.Normalize((0.1307,), (0.3081,))] if spec.data.standardize else []
    transform = transforms.Compose([transforms.ToTensor(), *standardize])
    images = torchvision_class(spec.data.name)(data_dir, transform=transform)

    def batches(rows: Tensor, shuffle: bool) -> Batches:
        loader = DataLoader(Subset(images, rows.tolist()), spec.batch_rows, shuffle)
        return lambda: ((x.flatten(1), y) for x, y in loader)

    train, val = batches(data.train, True), batches(data.val, False)
    return partial(_fit, spec, train, val, data.raw.device, False)


def peak(spec: Spec, data: Dataset, _: Path) -> Timed:
    """The multiplications of the steps and of validation, at the best rate that the cores reach.

    One core does its share of them, on matrices that never leave its nearest cache.
    """
    from mlplab.engine.native.assembly import CORES
    from mlplab.engine.native.kernels.tiles import WIDTH
    from mlplab.engine.native.program import Program

    first, *others = (linear.weight.numel() for linear in linears(build_network(spec)))
    forward, backward = first + sum(others), first + 2 * sum(others)
    products = (len(data.train) + len(data.val)) * forward + len(data.train) * backward
    a, b, out = torch.ones(12, 256), torch.ones(256, WIDTH), torch.empty(12, WIDTH)
    program = Program([Part(lambda: out.copy_(a @ b))])
    times = products * (spec.train.epochs or 0) // CORES // (a.numel() * WIDTH)
    return partial(program.cycle, times, threads=1)
