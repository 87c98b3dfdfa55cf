"""An export's `prepare.py`: from raw columns to what the first layer sees."""

from mlplab.exporters.sources import definition, indented
from mlplab.spec.data import Data, ImageData, PointData, UploadData, is_standardised

_TABLES = "data/table_inputs.py"
_TAILS = "data/tails.py"

_WITH_A_TAIL = [
    "width, end, floor, factor = self.target_tail",
    "x = outputs * self.target_spread + self.target_centre",
    "return unbent(x, width, end).maximum(floor) * (factor if predicted else 1)",
]

_CLASS = """{imports}

HERE = Path(__file__).parent
{constants}

class Prepare(nn.Module):
    \"\"\"Raw columns to inputs, by figures that were fitted on the training rows.\"\"\"

    def __init__(self):
        super().__init__()
        for name, tensor in torch.load(HERE / "prepare.pt").items():
            self.register_buffer(name, tensor)

{methods}

    def in_units(self, outputs, predicted=True):
        \"\"\"A regression's outputs, or else its scaled targets, in the target's own units.\"\"\"
{in_units}
"""


def prepare_code(data: Data) -> str:
    imports, constants = "from pathlib import Path\n\nimport torch\nfrom torch import nn", ""
    in_units = ["return outputs * self.target_spread + self.target_centre"]
    if isinstance(data, UploadData):
        kind, constant = (
            ("TailedInputs", "_KNEE") if data.version > 1 else ("BoundedInputs", "_BOUND")
        )
        imports, constants = (
            f"{imports.removesuffix('nn')}Tensor, nn",
            definition(_TABLES, constant),
        )
        methods = [definition(_TABLES, "TableInputs", name) for name in ("forward", "_numbers")]
        methods.append(definition(_TABLES, kind, "_scaled"))
        if data.version > 1:
            functions = (definition(_TAILS, name) for name in ("signed_log", "bent", "unbent"))
            constants = "\n\n\n".join([constants, *functions])
            in_units = in_units if data.problem.labels else _WITH_A_TAIL
        constants += "\n"
    else:
        methods = ["def forward(self, x):\n" + indented([*_steps(data), "return x"], 1)]
    return _CLASS.format(
        imports=imports,
        constants=constants,
        methods=indented(["\n\n".join(methods)], 1),
        in_units=indented(in_units, 2),
    )


def _steps(data: Data) -> list[str]:
    picture = data.problem.picture
    if isinstance(data, PointData):
        features = ", ".join(data.features).replace("^", "**").replace("sin", "torch.sin")
        return [
            f"({', '.join(data.problem.columns)},) = x.T",
            f"x = torch.stack([{features}], dim=1)",
        ]
    steps = [f"x = x / {picture.white}"] if picture else []
    if is_standardised(data):
        steps = ["x = (x - self.centre) / self.spread"]
    if isinstance(data, ImageData) and data.shuffle_pixels:
        steps.append("x = x[:, self.order]")
    return steps
