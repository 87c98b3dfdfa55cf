"""scikit-learn and JAX, for plain stacks of Linear layers. Both are spared any dropout."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from mlplab.data.dataset import Dataset
from mlplab.spec.experiment import Spec
from mlplab.spec.layers import Activation, Linear


def _stack(spec: Spec) -> tuple[list[int], str]:
    widths = [layer.units for layer in spec.layers if isinstance(layer, Linear)]
    return widths, next(layer.type for layer in spec.layers if isinstance(layer, Activation))


def _arrays(data: Dataset) -> list[Any]:
    parts = [(data.inputs(rows), data.targets[rows].flatten()) for rows in (data.train, data.val)]
    return [tensor.cpu().numpy() for part in parts for tensor in part]


def scikit_learn(spec: Spec, data: Dataset, _: Path) -> Callable[[], object]:
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    (widths, activation), settings = _stack(spec), spec.train
    x, y, val_x, val_y = _arrays(data)
    classes = {} if spec.data.problem.task == "regression" else {"classes": np.unique(y)}

    def fit() -> None:
        model = (MLPClassifier if classes else MLPRegressor)(
            hidden_layer_sizes=widths,
            activation=activation,
            solver=settings.optimizer,
            alpha=0,
            momentum=0,
            batch_size=spec.batch_rows,
            learning_rate_init=settings.lr,
            random_state=0,
        )
        for _ in range(settings.epochs or 0):
            model.partial_fit(x, y, **classes)
            np.mean(model.predict(val_x) - val_y)  # Its own `score` would cost more than a step.

    return fit


def jax_scan(spec: Spec, data: Dataset, _: Path) -> Callable[[], object]:
    """An epoch is one compiled `lax.scan`. Compiling is timed too, as each edit needs it anew."""
    import jax
    import jax.numpy as jnp

    (hidden, activation), settings, problem = _stack(spec), spec.train, spec.data.problem
    x, y, val_x, val_y = map(jnp.asarray, _arrays(data))
    rng, steps = np.random.default_rng(0), len(x) // spec.batch_rows

    def loss(layers: Any, x: Any, y: Any) -> Any:
        for weight, bias in layers[:-1]:
            x = getattr(jax.nn, activation)(x @ weight + bias)
        outputs = x @ layers[-1][0] + layers[-1][1]
        if problem.task == "multiclass":
            return -jnp.take_along_axis(jax.nn.log_softmax(outputs), y[:, None], 1).mean()
        if problem.task == "binary":
            return (jax.nn.softplus(outputs[:, 0]) - y * outputs[:, 0]).mean()
        return ((outputs[:, 0] - y) ** 2).mean()

    def update(state: Any, gradients: Any) -> Any:
        layers, first, second, count = state
        if settings.optimizer == "adam":
            count += 1
            first = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, first, gradients)
            second = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, second, gradients)
            scale = jnp.sqrt(1 - 0.999**count) / (1 - 0.9**count)
            gradients = jax.tree.map(lambda m, v: scale * m / (jnp.sqrt(v) + 1e-8), first, second)
        layers = jax.tree.map(lambda w, g: w - settings.lr * g, layers, gradients)
        return layers, first, second, count

    def epoch(state: Any, batches: Any, x: Any, y: Any, val_x: Any, val_y: Any) -> Any:
        def step(state: Any, rows: Any) -> Any:
            value, gradients = jax.value_and_grad(loss)(state[0], x[rows], y[rows])
            return update(state, gradients), value

        state, values = jax.lax.scan(step, state, batches)
        return state, jnp.stack([values.mean(), loss(state[0], val_x, val_y)])

    def fit() -> None:
        jax.clear_caches()
        compiled = jax.jit(epoch)
        layers = [
            (np.float32(rng.uniform(-1, 1, (a, b)) / np.sqrt(a)), np.zeros(b, np.float32))
            for a, b in pairwise([problem.inputs, *hidden, problem.outputs])
        ]
        zeros = jax.tree.map(np.zeros_like, layers)
        state = jax.device_put((layers, zeros, zeros, np.float32(0)))
        for _ in range(settings.epochs or 0):
            batches = rng.permutation(len(x))[: steps * spec.batch_rows].reshape(steps, -1)
            state, losses = compiled(state, batches, x, y, val_x, val_y)
            np.asarray(losses)

    return fit
