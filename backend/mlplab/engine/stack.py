"""Many networks of one shape as one module. A small one costs mostly calls, which they share."""

import copy

import torch
from torch import Tensor, nn
from torch.func import functional_call, stack_module_state, vmap

from mlplab.engine.network import linears


class Stack(nn.Module):
    """`[rows * members, inputs]` to `[rows * members, outputs]`, the members taking rows in turn.

    Each network's own tensors become views of the stack's, so it can be looked at as ever.
    """

    def __init__(self, networks: list[nn.Sequential]) -> None:
        super().__init__()
        self._members = len(networks)
        parameters, buffers = stack_module_state(list(networks))
        self._tensors = {name: nn.Parameter(each) for name, each in parameters.items()} | buffers
        for number, (name, tensor) in enumerate(self._tensors.items()):
            register = self.register_parameter if name in parameters else self.register_buffer
            register(str(number), tensor)
        for member, network in enumerate(networks):
            for name, tensor in network.state_dict(keep_vars=True).items():
                tensor.data = self._tensors[name].data[member]

        # In a tuple, so that its empty parameters are not taken for the stack's.
        self._shape = (shape := copy.deepcopy(networks[0]).to("meta"),)
        names = {module: name for name, module in shape.named_modules()}
        self.linear_weights: list[Tensor] = [
            self._tensors[f"{names[each]}.weight"] for each in linears(shape)
        ]

    def forward(self, x: Tensor) -> Tensor:
        shape = self._shape[0].train(self.training)
        each = vmap(
            lambda tensors, rows: functional_call(shape, tensors, rows),
            in_dims=(0, 1),
            out_dims=1,
            randomness="different",
        )
        outputs: Tensor = each(self._tensors, x.unflatten(0, (-1, self._members)))
        return outputs.flatten(0, 1)

    def clip_gradients(self, most: float) -> None:
        """As `clip_grad_norm_` would for each member alone."""
        gradients = [each.grad for each in self.parameters() if each.grad is not None]
        lengths = torch.cat([each.flatten(1) for each in gradients], dim=1).norm(dim=1)
        factors = (most / (lengths + 1e-6)).clamp(max=1)
        for gradient in gradients:
            gradient.mul_(factors.view(-1, *[1] * (gradient.dim() - 1)))


def take_out(network: nn.Module) -> None:
    """Gives a member tensors of its own, which the stack's further steps leave alone."""
    with torch.inference_mode(False):
        for tensor in network.state_dict(keep_vars=True).values():
            tensor.data = tensor.data.clone()
