"""Random numbers of one's own, in a process that trains many networks in turn."""

import torch


def generators(device: torch.device) -> list[torch.Generator]:
    """The global generators that training on this device draws from."""
    if device.type != "cuda":
        return [torch.default_generator]
    torch.cuda.init()
    return [torch.default_generator, torch.cuda.default_generators[device.index]]


class OwnRandomness:
    """While entered, PyTorch's global generators continue this one seed's sequence."""

    def __init__(self, seed: int, device: torch.device) -> None:
        self._generators = generators(device)
        self.states = [generator.manual_seed(seed).get_state() for generator in self._generators]

    def __enter__(self) -> None:
        for generator, state in zip(self._generators, self.states, strict=True):
            generator.set_state(state)

    def __exit__(self, *_: object) -> None:
        self.states = [generator.get_state() for generator in self._generators]
