/** The formula and the PyTorch name of each option and metric. They need no translation. */

import type { Init, LayerType, Training } from "../api/types";

export interface Notation {
  formula: string;
  torch?: string;
  /** The activation to plot. */
  curve?: LayerType;
}

const note = (formula: string, torch?: string): Notation => ({ formula, torch });

export const notation = {
  bias: note("y = x Wᵀ + b", "nn.Linear(bias=…)"),
  accuracy: note("mean [ŷ = y]", "(logits.argmax(1) == y).float().mean()"),
  gradient: note("‖∂ loss / ∂W‖", "layer.weight.grad.norm()"),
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
    nesterov: note("w ← w − lr · (g + μ v)", "optim.SGD(nesterov=True)"),
    betas: note("m ← β₁ m + (1 − β₁) g,  v ← β₂ v + (1 − β₂) g²", "optim.Adam(betas=…)"),
    label_smoothing: note("y ← (1 − ε) y + ε / classes", "nn.CrossEntropyLoss(label_smoothing=…)"),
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
