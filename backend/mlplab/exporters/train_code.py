"""A spec's training as a tutorial's `train.py`. It draws random numbers as the trainer does."""

from mlplab.exporters.sources import definition, indented
from mlplab.spec.data import ImageData, UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training

_LOSSES = {"regression": "MSELoss", "binary": "BCEWithLogitsLoss", "multiclass": "CrossEntropyLoss"}
_CHOICES = {"binary": "(outputs > 0)", "multiclass": "outputs.argmax(dim=1)"}
_OPTIMIZERS = {"sgd": "SGD", "adam": "Adam", "adamw": "AdamW"}

_REQUIRE_ROWS = """if not (HERE / "data.pt").exists():
    raise SystemExit(
        "This export does not hold the table's rows. Export the run again with them: "
        "`mlplab export RUN --rows`, or tick the box for the rows under Export."
    )
"""

_SCRIPT = """{imports}

from model import MLP
from prepare import HERE, Prepare

EPOCHS = {epochs}
BATCH_SIZE = {batch_size}

{require_rows}data = torch.load(HERE / "data.pt")
x, y = data["x"].float(), data["y"]
prepare = Prepare()

torch.manual_seed({seed})
model = MLP()
loss_fn = nn.{loss}()
{setup}


def train_one_epoch():
    model.train()
    rows = data["train"][torch.randperm(len(data["train"]))]
{batches}
    total = 0.0
    for batch in batches:
{step}
    return total / len(batches)


@torch.no_grad()
def evaluate(rows):
    model.eval()
    outputs = torch.cat([model(prepare(x[part])) for part in rows.split(4096)])
    {score}
    return loss_fn(outputs, y[rows]).item(), {measure}.item()


{before}for epoch in range(1, EPOCHS + 1):
{epoch}

{after}test_loss, test_{measure} = evaluate(data["test"])
print(f"test_loss {{test_loss:.6g}}  test_{measure} {{test_{measure}:.6g}}")
torch.save(model.state_dict(), HERE / "retrained.pt")
"""


def train_code(spec: Spec, epochs: int) -> str:
    train, task = spec.train, spec.data.problem.task
    turns = spec.data.rotate if isinstance(spec.data, ImageData) else 0
    measure = "rmse" if task == "regression" else "accuracy"
    score = "rmse = (prepare.in_units(outputs) - prepare.in_units(y[rows])).square().mean().sqrt()"
    if task != "regression":
        score = f"accuracy = ({_CHOICES[task]} == y[rows]).double().mean()"
    imports = "import torch\nfrom torch import nn"
    setup = "\n".join(_optimizer(train))
    if turns:
        imports = "import math\n\nimport torch\nfrom torch import Tensor, nn\n"
        imports += "from torch.nn import functional"
        setup += f"\n\n\n{definition('data/dataset.py', 'turn')}"
    batches = ["batches = list(rows.split(BATCH_SIZE))"]
    if spec.has_batchnorm and spec.data.problem.training_rows % spec.batch_rows:
        batches += [
            "if len(batches[-1]) == 1:  # Batch norm needs two rows.",
            "    batches[-2:] = [torch.cat(batches[-2:])]",
        ]
    return _SCRIPT.format(
        imports=imports,
        epochs=epochs,
        batch_size=train.batch_size,
        require_rows=_REQUIRE_ROWS if isinstance(spec.data, UploadData) else "",
        seed=train.seed,
        loss=_LOSSES[task],
        setup=setup,
        batches=indented(batches, 1),
        step=indented(_step(train, turns), 2),
        score=score,
        measure=measure,
        before="best = None\n" if train.patience else "",
        epoch=indented(_epoch(train, measure), 1),
        after="model.load_state_dict(best_weights)\n" if train.patience else "",
    )


def _optimizer(train: Training) -> list[str]:
    options = f"lr={train.lr}"
    if train.optimizer == "sgd" and train.momentum:
        options += f", momentum={train.momentum}"
    if train.weight_decay or train.optimizer == "adamw":
        options += f", weight_decay={train.weight_decay}"
    name = _OPTIMIZERS[train.optimizer]
    lines = [f"optimizer = torch.optim.{name}(model.parameters(), {options}, fused=True)"]
    if train.lr_changes:
        lines.append(
            f"rate_changes = { {each.epoch: each.lr for each in train.lr_changes} }  # By epoch."
        )
    if train.schedule == "cosine":
        lines.append(
            f"scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, {train.epochs})"
        )
    elif train.schedule == "step":
        options = f"step_size={train.epochs_per_drop}, gamma={train.gamma}"
        lines.append(f"scheduler = torch.optim.lr_scheduler.StepLR(optimizer, {options})")
    if train.l1:
        lines.append(
            "weights = [each.weight for each in model.modules() if isinstance(each, nn.Linear)]"
        )
    return lines


def _step(train: Training, turns: float) -> list[str]:
    lines = ["outputs = model(prepare(x[batch]))"]
    if turns:
        lines = [
            f"angles = torch.empty(len(batch)).uniform_(-1, 1) * math.radians({turns})",
            "outputs = model(prepare(turn(x[batch], angles)))",
        ]
    lines += ["loss = loss_fn(outputs, y[batch])", "total += loss.item()"]
    if train.l1:
        lines.append(f"loss = loss + {train.l1} * sum(weight.abs().sum() for weight in weights)")
    lines += ["optimizer.zero_grad()", "loss.backward()"]
    if train.clip_norm:
        lines.append(f"nn.utils.clip_grad_norm_(model.parameters(), {train.clip_norm})")
    return [*lines, "optimizer.step()"]


def _epoch(train: Training, measure: str) -> list[str]:
    lines = []
    if train.lr_changes:
        lines += [
            "if epoch in rate_changes:",
            "    before = max((e for e in rate_changes if e < epoch), default=0)",
            f"    factor = rate_changes[epoch] / rate_changes.get(before, {train.lr})",
            '    optimizer.param_groups[0]["lr"] *= factor',
        ]
    lines += ["train_loss = train_one_epoch()", f'val_loss, val_{measure} = evaluate(data["val"])']
    lines += ["scheduler.step()"] * (train.schedule != "constant")
    figures = "  ".join(
        f"{name} {{{name}:.6g}}" for name in ("train_loss", "val_loss", f"val_{measure}")
    )
    lines.append(f'print(f"epoch {{epoch}}  {figures}")')
    if train.patience:
        error = "(-val_accuracy, val_loss)" if train.monitor == measure else "val_loss"
        lines += [
            f"if best is None or {error} < best:",
            f"    best, best_epoch = {error}, epoch",
            "    best_weights = {name: each.clone() for name, each in model.state_dict().items()}",
            f"if epoch - best_epoch >= {train.patience}:",
            "    break",
        ]
    return lines
