"""A spec's training as a tutorial's `train.py`. It draws random numbers as the trainer does."""

from mlplab.exporters.sources import definition, indented
from mlplab.spec.data import ImageData, UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.tasks import TASKS
from mlplab.spec.training import Training

_REQUIRE_ROWS = """if not (HERE / "data.pt").exists():
    raise SystemExit(
        "This export does not hold the table's rows. Export the run again with them: "
        "`mlplab export RUN --rows`, or tick the box for the rows under Export."
    )
"""

_TWO_CLASS_LOSS = """def loss_fn(outputs, targets):
    return smoothed(*as_two_classes(outputs, targets))"""

_SCRIPT = """{imports}

from model import MLP
from prepare import HERE, Prepare

EPOCHS = {epochs}
{batch_size}
{require_rows}data = torch.load(HERE / "data.pt")
x, y = data["x"]{as_floats}, data["y"]
prepare = Prepare()
{all_rows}
torch.manual_seed({seed})
model = MLP()
{loss}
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
    train, task = spec.train, spec.data.problem.task_record
    turns = spec.data.rotate if isinstance(spec.data, ImageData) else 0
    measure, is_upload = task.measure, isinstance(spec.data, UploadData)
    score = (
        "errors = prepare.in_units(outputs) - prepare.in_units(y[rows], predicted=False)\n"
        "    rmse = errors.square().mean().sqrt()"
    )
    if task.has_classes:
        score = f"accuracy = ({task.choice} == y[rows]).double().mean()"
    imports = "import torch\nfrom torch import nn"
    loss = f"loss_fn = nn.{spec.loss.module}()"
    setup = "\n".join(_optimizer(train))
    if train.label_smoothing:
        smoothed = f"nn.{TASKS['multiclass'].loss.module}(label_smoothing={train.label_smoothing})"
        loss = f"{'smoothed' if task.has_one_output else 'loss_fn'} = {smoothed}"
    if train.label_smoothing and task.has_one_output:
        imports = "import torch\nfrom torch import Tensor, nn"
        setup += (
            f"\n\n\n{definition('engine/objective.py', 'as_two_classes')}\n\n\n{_TWO_CLASS_LOSS}"
        )
    if turns:
        imports = "import math\n\nimport torch\nfrom torch import Tensor, nn\n"
        imports += "from torch.nn import functional"
        setup += f"\n\n\n{definition('data/dataset.py', 'turn')}"
    batches = ["batches = list(rows.split(BATCH_SIZE))"]
    # Groups of rows may leave an upload a few more or fewer training rows than were asked for.
    if spec.compares_rows and (is_upload or spec.data.problem.training_rows % spec.batch_rows):
        batches += [
            "if len(batches[-1]) == 1:  # Batch norm needs two rows.",
            "    batches[-2:] = [torch.cat(batches[-2:])]",
        ]
    return _SCRIPT.format(
        imports=imports,
        epochs=epochs,
        batch_size=f"BATCH_SIZE = {train.batch_size}\n" if train.batch_size else "",
        all_rows="" if train.batch_size else 'BATCH_SIZE = len(data["train"])\n',
        require_rows=_REQUIRE_ROWS if is_upload else "",
        as_floats="" if is_upload else ".float()",
        seed=train.seed,
        loss=loss,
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
    record = train.optimizer_record
    options = ", ".join(
        f"{key}={value}"
        for key, value in train.optimizer_options.items()
        if key == "lr" or value != record.options[key]
    )
    options += ", fused=True" * record.is_fused
    lines = [f"optimizer = torch.optim.{record.module}(model.parameters(), {options})"]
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
