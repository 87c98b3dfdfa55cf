/** The formula and the PyTorch name of each layer, option and metric. They need no translation. */

import type { ActivationName, Init, LayerType, Task, Training } from "../api/types";

export interface Notation {
  formula: string;
  torch?: string;
  /** The activation to plot. */
  curve?: ActivationName;
}

const note = (formula: string, torch?: string): Notation => ({ formula, torch });
const bend = (curve: ActivationName, formula: string, torch: string) => ({ formula, torch, curve });

export const notation = {
  layers: {
    linear: note("y = x Wᵀ + b", "nn.Linear"),
    dropout: note("y = x · m / (1 − p),  P(m = 0) = p", "nn.Dropout"),
    batchnorm: note("y = γ (x − μ) / σ + β", "nn.BatchNorm1d"),
    layernorm: note("y = γ (x − μ) / σ + β", "nn.LayerNorm"),
    residual: note("y = x + f(x)", "x + self.body(x)"),
    periodic: note("y = [x, cos(2π f x + φ) W]", "torch.cos"),
    relu: bend("relu", "max(0, x)", "nn.ReLU"),
    leaky_relu: bend("leaky_relu", "max(0.01 x, x)", "nn.LeakyReLU"),
    gelu: bend("gelu", "x · Φ(x)", "nn.GELU"),
    silu: bend("silu", "x / (1 + e⁻ˣ)", "nn.SiLU"),
    elu: bend("elu", "max(0, x) + min(0, eˣ − 1)", "nn.ELU"),
    selu: bend("selu", "1.05 (max(0, x) + 1.67 min(0, eˣ − 1))", "nn.SELU"),
    mish: bend("mish", "x · tanh(ln(1 + eˣ))", "nn.Mish"),
    tanh: bend("tanh", "(eˣ − e⁻ˣ) / (eˣ + e⁻ˣ)", "nn.Tanh"),
    sigmoid: bend("sigmoid", "1 / (1 + e⁻ˣ)", "nn.Sigmoid"),
  } satisfies Record<LayerType, Notation>,
  bias: note("y = x Wᵀ + b", "nn.Linear(bias=…)"),
  losses: {
    regression: note("mean (ŷ − y)²", "nn.MSELoss"),
    binary: note("−mean [y ln σ(z) + (1 − y) ln(1 − σ(z))]", "nn.BCEWithLogitsLoss"),
    multiclass: note("−mean ln softmax(z)[y]", "nn.CrossEntropyLoss"),
  } satisfies Record<Task, Notation>,
  accuracy: note("mean [ŷ = y]", "(logits.argmax(1) == y).float().mean()"),
  rmse: note("√ mean (ŷ − y)²", "F.mse_loss(…).sqrt()"),
  gradient: note("‖∂ loss / ∂W‖", "layer.weight.grad.norm()"),
  optimizers: {
    sgd: note("w ← w − lr · g", "optim.SGD"),
    adam: note("w ← w − lr · mean(g) / √ mean(g²)", "optim.Adam"),
    adamw: note("w ← w − lr · (mean(g) / √ mean(g²) + λ w)", "optim.AdamW"),
  } satisfies Record<Training["optimizer"], Notation>,
  schedules: {
    constant: note("lr", "optim.lr_scheduler"),
    cosine: note("lr · (1 + cos(π t / T)) / 2", "lr_scheduler.CosineAnnealingLR"),
    step: note("lr · γ^⌊t / n⌋", "lr_scheduler.StepLR"),
  } satisfies Record<Training["schedule"], Notation>,
  training: {
    lr: note("w ← w − lr · g", "optim.SGD(lr=…)"),
    batch_size: note("g = (g₁ + … + gₙ) / n", "DataLoader(batch_size=…)"),
    epochs: note("t = 1 … T", "for epoch in range(…)"),
    momentum: note("v ← μ v + g,  w ← w − lr · v", "optim.SGD(momentum=…)"),
    weight_decay: note("g ← g + λ w", "optim.Adam(weight_decay=…)"),
    l1: note("loss + λ Σ |w|", "weight.abs().sum()"),
    step_size: note("lr · γ^⌊t / n⌋", "StepLR(step_size=…)"),
    gamma: note("lr · γ^⌊t / n⌋", "StepLR(gamma=…)"),
    clip_norm: note("g ← g · min(1, c / ‖g‖)", "nn.utils.clip_grad_norm_"),
    patience: note("t − argmin val_loss ≥ n", "model.load_state_dict(best)"),
    seed: note("", "torch.manual_seed"),
  },
  inits: {
    default: note("W, b ~ U(±1 / √in)", "nn.Linear.reset_parameters"),
    he: note("W ~ N(0, 2 / in)", "nn.init.kaiming_normal_"),
    xavier: note("W ~ N(0, 2 / (in + out))", "nn.init.xavier_normal_"),
    xavier_uniform: note("W ~ U(±√(6 / (in + out)))", "nn.init.xavier_uniform_"),
    normal: note("W ~ N(0, σ²)", "nn.init.normal_"),
    uniform: note("W ~ U(±a)", "nn.init.uniform_"),
    zeros: note("W = 0", "nn.init.zeros_"),
  } satisfies Record<Init["scheme"], Notation>,
  data: {
    standardize: note("(x − μ) / σ", "transforms.Normalize"),
    rotate: note("θ ~ U(±a)", "transforms.RandomRotation"),
    shuffle_pixels: note("xᵢ ← x[π(i)]", "x[:, torch.randperm(784)]"),
    val_fraction: note("", "torch.utils.data.random_split"),
    test_fraction: note("", "torch.utils.data.random_split"),
  } as Partial<Record<string, Notation>>,
};
