"""Random numbers of one's own, in a process that trains many networks in turn."""

import torch


class OwnRandomness:
    """While entered, PyTorch's global generators continue this one seed's sequence."""

    def __init__(self, seed: int, device: torch.device) -> None:
        self._generators = [torch.default_generator]
        if device.type == "cuda":
            torch.cuda.init()
            self._generators.append(torch.cuda.default_generators[device.index])
        self._states = [generator.manual_seed(seed).get_state() for generator in self._generators]

    def __enter__(self) -> None:
        for generator, state in zip(self._generators, self._states, strict=True):
            generator.set_state(state)

    def __exit__(self, *_: object) -> None:
        self._states = [generator.get_state() for generator in self._generators]
