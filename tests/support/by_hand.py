"""A spec's experiment as a tutorial would write it. It shares only the data with mlplab."""

import inspect
import math

import torch
from torch import nn

TORCH_NAMES = {"slope": "negative_slope"}
"""Of the layers' keys that PyTorch calls otherwise."""


def torch_class(module, name):
    """`leaky_relu` is `nn.LeakyReLU`, and `rmsprop` is `torch.optim.RMSprop`."""
    classes = {key.lower(): each for key, each in vars(module).items() if isinstance(each, type)}
    return classes[name.replace("_", "")]


class Block(nn.Module):
    def __init__(self, f, projection):
        super().__init__()
        self.f, self.projection = f, projection

    def forward(self, x):
        return (self.projection(x) if self.projection else x) + self.f(x)


class Waves(nn.Module):
    def __init__(self, n, k=16, units=4, sigma=0.3):
        super().__init__()
        self.f = nn.Parameter(torch.randn(n, 1, k) * 2 * math.pi * sigma)
        self.b = nn.Parameter(torch.rand(n, 1, k) * 2 * math.pi)
        self.w = nn.Parameter(torch.empty(n, k, units).uniform_(-(k**-0.5), k**-0.5))

    def forward(self, x):
        z = torch.baddbmm(self.b, x[:, : len(self.w)].T[:, :, None], self.f).cos() @ self.w
        return torch.cat([x, z.permute(1, 0, 2).reshape(len(x), -1)], 1)


def build(layers, width):
    modules = []
    for layer in layers:
        kind = layer["type"]
        if not layer.get("enabled", True):
            continue
        if kind == "linear":
            modules.append(nn.Linear(width, layer["units"], layer.get("bias", True)))
            modules[-1].init = layer.get("init")
            width = layer["units"]
        elif kind == "residual":
            f, after = build(layer["layers"], width)
            modules.append(Block(f, nn.Linear(width, after, False) if after != width else None))
            width = after
        elif kind == "periodic":
            columns = min(width, layer["columns"])
            modules.append(Waves(columns))
            width += 4 * columns
        elif kind == "dropout":
            modules.append(nn.Dropout(layer["p"]))
        elif kind == "batchnorm":
            modules.append(nn.BatchNorm1d(width))
        elif kind == "layernorm":
            modules.append(nn.LayerNorm(width))
        else:
            keys = layer.keys() - {"type", "enabled"}
            options = {TORCH_NAMES.get(key, key): layer[key] for key in keys}
            modules.append(torch_class(nn, kind)(**options))
    return nn.Sequential(*modules), width


def initialise(linear, init):
    scheme, bound = init["scheme"], init.get("bound", 0.5)
    if scheme == "default":
        return
    {
        "he": nn.init.kaiming_normal_,
        "xavier": nn.init.xavier_normal_,
        "xavier_uniform": nn.init.xavier_uniform_,
        "normal": lambda weight: nn.init.normal_(weight, 0, init.get("std", 0.01)),
        "uniform": lambda weight: nn.init.uniform_(weight, -bound, bound),
        "zeros": nn.init.zeros_,
    }[scheme](linear.weight)
    if linear.bias is not None:
        linear.bias.data.zero_()


def model_of(spec, problem):
    torch.manual_seed(spec["train"].get("seed", 0))
    output = {"type": "linear", "units": problem.outputs, **spec.get("output", {})}
    model, _ = build([*spec["layers"], output], problem.inputs)
    for module in model.modules():
        if isinstance(module, nn.Linear):
            own = getattr(module, "init", None)
            initialise(module, own or spec.get("init", {"scheme": "default"}))
    return model


def optimizer_of(model, settings, fused):
    kind = torch_class(torch.optim, settings.get("optimizer", "adam"))
    given = {"lr": 0.01, "weight_decay": 0, **settings}
    options = {key: given[key] for key in inspect.signature(kind).parameters if key in given}
    if "betas" in options:
        options["betas"] = tuple(map(float, options["betas"]))
    if kind in (torch.optim.SGD, torch.optim.Adam, torch.optim.AdamW):
        options["fused"] = fused
    optimizer = kind(model.parameters(), **options)
    schedules, epochs = torch.optim.lr_scheduler, settings["epochs"]
    if settings.get("schedule") == "cosine":
        return optimizer, schedules.CosineAnnealingLR(optimizer, epochs)
    gamma = 0.1 if settings.get("schedule") == "step" else 1
    return optimizer, schedules.StepLR(optimizer, math.ceil(epochs / 3), gamma)


def criterion_of(settings, task):
    if task == "regression":
        return {None: nn.MSELoss, "l1": nn.L1Loss, "huber": nn.HuberLoss}[settings.get("loss")]()
    criterion = nn.CrossEntropyLoss(label_smoothing=settings.get("label_smoothing", 0))
    if task == "multiclass":
        return criterion
    if "label_smoothing" in settings:
        return lambda z, y: criterion(torch.cat([torch.zeros(len(z), 1), z], 1), y.flatten().long())
    return nn.BCEWithLogitsLoss()


def train(model, settings, data, task, fused=True):
    """Gives the curve."""
    criterion = criterion_of(settings, task)
    optimizer, scheduler = optimizer_of(model, settings, fused)
    weights = [module.weight for module in model.modules() if isinstance(module, nn.Linear)]
    has_batchnorm = any(isinstance(module, nn.BatchNorm1d) for module in model.modules())

    def correct(outputs, targets):
        return ((outputs > 0 if task == "binary" else outputs.argmax(1)) == targets).sum().item()

    curve = []
    for epoch in range(1, settings["epochs"] + 1):
        for change in settings.get("lr_changes", []):
            if change["epoch"] == epoch:
                optimizer.param_groups[0]["lr"] = change["lr"]
        model.train()
        order = data.train[torch.randperm(len(data.train))]
        batches = list(order.split(settings.get("batch_size", 32) or len(order)))
        if has_batchnorm and len(batches[-1]) == 1:
            batches[-2:] = [torch.cat(batches[-2:])]
        losses, hits = [], 0
        for rows in batches:
            outputs = model(data.inputs(rows, training=True))
            loss = criterion(outputs, data.targets[rows])
            losses.append(loss.item())
            hits += correct(outputs, data.targets[rows])
            if "l1" in settings:
                loss = loss + settings["l1"] * sum(weight.abs().sum() for weight in weights)
            optimizer.zero_grad()
            loss.backward()
            if "clip_norm" in settings:
                nn.utils.clip_grad_norm_(model.parameters(), settings["clip_norm"])
            optimizer.step()
        scheduler.step()

        model.eval()
        with torch.no_grad():
            outputs, targets = model(data.inputs(data.val)), data.targets[data.val]
        classifies = task != "regression"
        curve.append(
            {
                "epoch": epoch,
                "train_loss": sum(losses) / len(losses),
                "val_loss": criterion(outputs, targets).item(),
                "train_accuracy": hits / len(order) if classifies else None,
                "val_accuracy": correct(outputs, targets) / len(targets) if classifies else None,
            }
        )
    return curve
