import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from mlplab.engine.network import build_network
from mlplab.errors import BadInputError
from mlplab.exporters.model_code import model_code
from mlplab.exporters.train_code import train_code
from mlplab.importers.importing import import_text
from mlplab.spec.experiment import Spec
from tests.support.page import outline
from tests.support.specs import specs

SCRIPT = """
import torch
import torch.nn as nn
import torch.nn.functional as F
from torchvision import datasets, transforms

BATCH = 2 * 64
transform = transforms.Compose([transforms.ToTensor(), transforms.Normalize((0.1307,), (0.3081,))])
train_set = datasets.MNIST("./data", train=True, download=True, transform=transform)
train_loader = DataLoader(train_set, batch_size=BATCH, shuffle=True)
test_loader = DataLoader(test_set, batch_size=1000)

class MLP(nn.Module):
    def __init__(self, hidden, drop=0.2):
        super(MLP, self).__init__()
        self.fc1 = nn.Linear(28 * 28, hidden)
        self.fc2 = nn.Linear(hidden, hidden // 2)
        self.fc3 = nn.Linear(hidden // 2, 10)
        self.dropout = nn.Dropout(drop)
        for m in self.modules():
            if isinstance(m, nn.Linear):
                nn.init.kaiming_normal_(m.weight, nonlinearity="relu")
                nn.init.zeros_(m.bias)

    def forward(self, x):
        x = x.view(x.size(0), -1)
        x = self.dropout(F.relu(self.fc1(x)))
        x = torch.tanh(self.fc2(x))
        x = self.fc3(x)
        return x

model = MLP(512).to(device)
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.SGD(model.parameters(), lr=5e-2, momentum=0.9, weight_decay=1e-4)
for epoch in range(1, 7 + 1):
    for images, labels in train_loader:
        loss = criterion(model(images), labels)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), max_norm=1.0)
        optimizer.step()
"""


def module(init, forward, after=""):
    lines = ["class Net(nn.Module):", "  def __init__(self):", "    super().__init__()"]
    lines += [*(f"    {line}" for line in init.splitlines()), "  def forward(self, x):"]
    return "\n".join([*lines, *(f"    {line}" for line in forward.splitlines()), after])


def shape(text):
    return outline(import_text(text).spec.model_dump()["layers"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text,
        lambda text: re.sub(r"(?m)^ +", "", text),
        lambda text: re.sub(r"\n *", " ", text),
        lambda text: re.sub(r"\n", "", text),
        lambda text: text.replace("    ", "\xa0" * 4).replace("\n", "\r\n"),
        lambda text: f"\ufeff```python\n%matplotlib inline{text}```",
        lambda text: text.replace('"./data"', "“./data”").replace("(512)", "（512）"),
        lambda text: f"下面定义模型，然后训练：\n{text}\nThat is all it takes!",
    ],
)
def test_a_whole_script_however_a_blog_has_mangled_it(damage):
    imported = import_text(damage(SCRIPT))
    spec = imported.spec
    assert outline(spec.model_dump()["layers"]) == "512 relu dropout 256 tanh"
    assert (spec.data.name, spec.data.standardize, spec.init.scheme) == ("mnist", True, "he")
    assert spec.train.model_dump(exclude_defaults=True) == {
        "optimizer": "sgd",
        "lr": 0.05,
        "momentum": 0.9,
        "weight_decay": 1e-4,
        "batch_size": 128,
        "epochs": 7,
        "clip_norm": 1,
    }
    assert any("Read from the text" in note and "lr=0.05" in note for note in imported.notes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "nn.Sequential(nn.Flatten(), nn.Linear(784, 256), nn.ReLU(), nn.Linear(256, 10))",
            "256 relu",
        ),
        (
            ">>> net = nn.Sequential(nn.LazyLinear(8),\n...     nn.SiLU(), nn.LazyLinear(3))",
            "8 silu",
        ),
        (
            "nn.Sequential(OrderedDict([('a', nn.Linear(2, 4)), ('b', nn.ELU()), "
            "('c', nn.Linear(4, 1))]))",
            "4 elu",
        ),
        ("nn.Sequential(nn.Linear(2, 4) nn.ReLU() nn.Linear(4, 1))", "4 relu"),
        ("self.a = nn.Linear(2, 4)\nself.b = nn.ReLU()\nself.c = nn.Linear(4, 1)", "4 relu"),
        ("net = nn.Linear(3, 1)", ""),
        (
            "sizes = [4, 16, 8]\nlayers = []\nfor a, b in zip(sizes[:-1], sizes[1:]):\n"
            "    layers += [nn.Linear(a, b), nn.BatchNorm1d(b)]\n    layers.append(nn.GELU())\n"
            "net = nn.Sequential(*layers, nn.Linear(sizes[-1], 3))",
            "16 batchnorm gelu 8 batchnorm gelu",
        ),
        (
            "def build(sizes=(2, 5, 6, 1), act=nn.Tanh):\n    net = nn.Sequential()\n"
            "    for i in range(len(sizes) - 1):\n"
            "        net.add_module(f'fc{i}', nn.Linear(sizes[i], sizes[i + 1]))\n"
            "        if i < len(sizes) - 2:\n"
            "            net.add_module('act%d' % i, act())\n    return net",
            "5 tanh 6 tanh",
        ),
        (
            module(
                "self.all = nn.ModuleList([nn.Linear(a, b) for a, b in [(2, 7), (7, 1)]])",
                "for layer in self.all[:-1]:\n  x = layer(x).relu()\n"
                "return self.all[-1](x).squeeze()",
            ),
            "7 relu",
        ),
        (
            module(
                "self.a = nn.Linear(8, 8)\nself.b = nn.Linear(8, 8)",
                "residual = x\nx = self.b(F.relu(self.a(x)))\nx += residual\nreturn F.relu(x)",
                "net = nn.Sequential(nn.Linear(2, 8), *[Net() for _ in range(2)], nn.Linear(8, 1))",
            ),
            "8 (8 relu 8) relu (8 relu 8) relu",
        ),
        (
            "p = argparse.ArgumentParser()\np.add_argument('--hidden-size', default=9)\n"
            "args = p.parse_args()\nif __name__ == '__main__':\n"
            "    nn.Sequential(nn.Linear(2, args.hidden_size), nn.ReLU(), "
            "nn.Linear(args.hidden_size, 1))",
            "9 relu",
        ),
        (
            "Net(\n  (fc1): Linear(in_features=784, out_features=64, bias=True)\n"
            "  (fc2): Linear(in_features=64, out_features=10, bias=True)\n  (relu): ReLU()\n)",
            "64 relu",
        ),
        (
            str(
                nn.ModuleList(
                    [
                        nn.Linear(2, 4),
                        *[nn.Sequential(nn.Linear(4, 4), nn.Mish())] * 2,
                        nn.Linear(4, 1),
                    ]
                )
            ),
            "4 4 mish 4 mish",
        ),
    ],
)
def test_the_ways_that_tutorials_write_a_network(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    ("layers", "more", "note"),
    [
        ("nn.Linear(4, 8), nn.ReLU(), nn.Linear(6, 3)", "", "expects 6 inputs and gets 8"),
        ("nn.Linear(4, 3), nn.Softmax(dim=1)", "", "softmax was left out"),
        ("nn.Linear(4, 3)", "", "4 in, 3 out"),
        ("nn.Linear(4, 3)", "", "Assumed, since the text does not say: optimizer=adam"),
        ("nn.Linear(5, 3)", "load_iris()", "takes 5 inputs and the data has 4"),
    ],
)
def test_notes(layers, more, note):
    assert note in " ".join(import_text(f"net = nn.Sequential({layers})\n{more}").notes)


def test_with_no_data_named_random_data_has_the_shape():
    assert (
        import_text("nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 3))").spec.parameters
        == 67
    )
    assert import_text("nn.Sequential(nn.Linear(4, 1))").spec.data.task == "regression"
    assert (
        import_text("nn.Sequential(nn.Linear(4, 1), nn.Sigmoid())").spec.data.task
        == "classification"
    )


def test_an_init_function_and_settings_known_only_by_name():
    spec = import_text(
        "net = nn.Sequential(nn.Linear(784, 256), nn.ReLU(), nn.Linear(256, 10))\n"
        "def start(m):\n    if type(m) == nn.Linear:\n        m.weight.data.normal_(0, 0.02)\n"
        "net.apply(start)\nbatch_size, lr, num_epochs = 256, 0.1, 3\n"
        "train_iter, test_iter = d2l.load_data_fashion_mnist(batch_size)"
    ).spec
    assert (spec.init.scheme, spec.init.std, spec.data.name) == ("normal", 0.02, "fashion_mnist")
    assert (spec.train.batch_size, spec.train.lr, spec.train.epochs) == (256, 0.1, 3)


TWO = "self.a = nn.Linear(2, 2)\nself.b = nn.Linear(2, 1)"
NET = "net = nn.Sequential(nn.Linear(2, 1))\n"
LOOP = NET + "for name, p in net.named_parameters():\n  if {}: nn.init.xavier_uniform_(p)\n"
LOOP += "  else: nn.init.zeros_(p)"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("nn.Sequential(nn.Conv2d(1, 8, 3), nn.Linear(8, 2))", "nn.Conv2d"),
        ("nn.Sequential(nn.Linear(2, 8), nn.PReLU(), nn.Linear(8, 2)", "nn.PReLU"),
        (
            "Sequential(\n (0): Conv2d(1, 8)\n (1): Linear(in_features=8, out_features=2)\n)",
            "Conv2d",
        ),
        ("nn.Sequential(nn.Linear(2, 8), nn.ELU(0.2), nn.Linear(8, 2))", "alpha=0.2"),
        ("nn.Sequential(nn.Linear(2, 8), nn.ReLU())", "relu after the last Linear"),
        ("nn.Sequential(nn.Linear(2, hidden), nn.Linear(hidden, 1))", "none for hidden"),
        ("nn.Sequential(nn.Linear(2, 99999), nn.Linear(99999, 1))", "layers[0].units"),
        (module(TWO, "return self.b(self.a(x) * 2)"), "self.a(x) * 2"),
        (module(TWO, "return self.b(torch.cat([x, x]))"), "torch.cat"),
        (module(TWO, "return self.b(self.a(self.a(x)))"), "used twice"),
        (module(TWO, "if random() > 0.5:\n  x = self.a(x)\nreturn self.b(x)"), "if random() > 0.5"),
        (module(TWO, "return self.b(self.typo(x))"), "self.typo"),
        (
            "ls = []\nfor i in range(n):\n  ls.append(nn.Linear(2, 2))\n"
            "nn.Sequential(*ls, nn.Linear(2, 1))",
            "range(n)",
        ),
        ("ls = []\nfor i in range(3):\nls.append(nn.Linear(2, 2))", "indentation is lost"),
        (NET + "optim.LBFGS(net.parameters())", "LBFGS"),
        (NET + "optim.RMSprop(net.parameters(), 0.1, 0.9)", "alpha=0.9"),
        (NET + "optim.Adam(net.parameters(), maximize=True)", "maximize=True"),
        (NET + "nn.HuberLoss(delta=2)", "delta=2"),
        (NET + "nn.KLDivLoss()", "KLDivLoss"),
        (NET + "nn.init.orthogonal_(net[0].weight)", "orthogonal_"),
        (NET + "lr_scheduler.OneCycleLR(optimizer)", "OneCycleLR"),
        (LOOP.format("is_big(p)"), "zeros_"),
        (NET + "SGD([{'params': w, 'weight_decay': 3}])", "a group of parameters"),
        ("hello", "no network was found"),
        ("def f():\n  return f() + f()\nf()", "too long"),
        ("for a in range(200):\n for b in range(200):\n  for c in range(200): x = 1", "too long"),
        ("x" * 100_001, "100,000 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_what_cannot_be_expressed_is_refused_by_name(text, named):
    with pytest.raises(BadInputError, match=re.escape(named)):
        import_text(text)


VALUE = "nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.Linear(8, 1))\n"
BY_CLASS = "def f(m):\n  if m.__class__.__name__.find('Linear') != -1: nn.init.normal_(m.weight)\n"


@pytest.mark.parametrize(
    ("text", "part", "key", "expected"),
    [
        (LOOP.format("'weight' in name"), "init", "scheme", "xavier_uniform"),
        (LOOP.format("p.dim() > 1"), "init", "scheme", "xavier_uniform"),
        (NET + "for p in net.parameters(): init.normal_(p, std=0.1)", "init", "std", 0.1),
        (NET + BY_CLASS + "  else: m.weight.zero_()\nnet.apply(f)", "init", "scheme", "normal"),
        (NET + "def f(m): nn.init.zeros_(m.weight)", "init", "scheme", "default"),
        (NET + "if 'SGD'.lower() in ('sgd',): SGD(p)\nelse: Adam(p)", "train", "optimizer", "sgd"),
        (
            NET + "def fit():\n  for i in range(0, 600, 10): loss.backward()\n"
            "for t in range(30): fit()",
            "train",
            "epochs",
            30,
        ),
        (NET + "DataLoader(a, 99)\nDataLoader(b, 8, shuffle=True)", "train", "batch_size", 8),
        (NET + "DataLoader(a, batch_size=len(a))", "train", "batch_size", None),
        (NET + "batch_size = len(x)", "train", "batch_size", None),
        (NET + "RMSprop(p)", "train", "lr", 0.01),
        (NET + "Adam(p, 0.1, (0.5, 0.9))", "train", "betas", (0.5, 0.9)),
        (NET + "AdamW(p, weight_decay=0)", "train", "weight_decay", 0),
        (NET + "SGD(p, 0.1, 0.9, nesterov=True)", "train", "nesterov", True),
        (NET + "nn.CrossEntropyLoss(label_smoothing=0.1)", "train", "label_smoothing", 0.1),
        (VALUE + "nn.SmoothL1Loss()", "train", "loss", "huber"),
        (VALUE + "F.l1_loss(a, b)", "train", "loss", "l1"),
        (VALUE + "F.l1_loss(a, b)\nnn.MSELoss()\nnn.L1Loss()", "train", "loss", None),
        (NET + "c = dict(lr=0.05)\nSGD(p, c['lr'])", "train", "lr", 0.05),
        (NET + "class C:\n  rate: float = 1\nSGD(p, C(rate=0.5).rate)", "train", "lr", 0.5),
        (
            NET + "p = Parser()\np.add_argument('--lr', '-l', default=0.05)\n"
            "SGD(w, p.parse_args().lr)",
            "train",
            "lr",
            0.05,
        ),
    ],
)
def test_settings_in_other_idioms(text, part, key, expected):
    assert import_text(text).spec.model_dump()[part][key] == expected


ONE_LINE = "class N(nn.Module):def __init__(self):self.a = nn.Linear(2, 3) # 输入层self.b = "
ONE_LINE += "nn.Linear(3, 1)def forward(self, x):x = self.a(x) {}x = self.b(x)return x"
PARENT = module(TWO, "return self.b(self.a(x).clamp(min=0))")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ONE_LINE.format("# 激活函数ReLUx = F.relu(x)"), "3 relu"),
        (ONE_LINE.format("# x = F.dropout(x, 0.5)"), "3"),
        ("nn.Sequential(nn.Linear(2, 3), # 输入层 nn.ReLU(), # hidden nn.Linear(3, 1))", "3 relu"),
        (module(TWO, "x = self.a(x)\nx.relu_()\nreturn self.b(x)"), "2 relu"),
        (PARENT + "class Child(Net):\n  def __init__(self):\n    super().__init__()", "2 relu"),
        (
            module("self.a = Block()\nself.b = nn.Linear(1, 1)", "return self.b(self.a(x))")
            + PARENT.replace("Net", "Block"),
            "2 relu 1",
        ),
        (
            "n = nn.Sequential(nn.Linear(2, 5))\nn += nn.Sequential(nn.ReLU(), nn.Linear(5, 1))",
            "5 relu",
        ),
        ("ls = [nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 3)]\nreturn nn.Sequential(*ls)", "8 relu"),
        ("N(\n(a): Linear(2, 3)\n(b): Linear(3, 1)\n(r): ReLU()\n(s): Sigmoid()\n)", "3 relu"),
    ],
)
def test_networks_that_are_easy_to_misread(text, expected):
    assert shape(text) == expected


def test_nothing_is_executed(tmp_path):
    mark = tmp_path / "mark"
    assert (
        shape(f"open({str(mark)!r}, 'w').write('x')\nn = 9 ** 9 ** 9\ns = 'a' * 10 ** 12\n{NET}")
        == ""
    )
    assert not mark.exists()


@given(specs.filter(lambda spec: "periodic" not in str(spec)))
@settings(max_examples=60)
def test_our_own_code_and_its_print_come_back_as_the_same_network(document):
    spec = Spec.model_validate(document)
    back = import_text(model_code(spec) + train_code(spec, spec.train.epochs), spec.data).spec
    assert model_code(back) == model_code(spec)
    same = {
        "optimizer",
        "lr",
        "weight_decay",
        "batch_size",
        "epochs",
        "schedule",
        "clip_norm",
        "seed",
        "loss",
        "label_smoothing",
        *spec.train.optimizer_options,
    }
    assert back.train.model_dump(include=same) == spec.train.model_dump(include=same)
    if "Residual" not in (printed := str(build_network(spec))):
        assert str(build_network(import_text(printed, spec.data).spec)) == printed


PIECES = re.findall(r"\s+|\w+|.", SCRIPT)


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(PIECES) - 1),
            st.sampled_from([*PIECES, "", "[]", "None", "-1", "\n"]),
        ),
        max_size=4,
    )
)
@settings(max_examples=400)
def test_any_damage_gives_a_spec_or_a_plain_refusal(changes):
    pieces = list(PIECES)
    for at, piece in changes:
        pieces[at] = piece
    with suppress(BadInputError):
        assert import_text("".join(pieces)).spec.parameters > 0
