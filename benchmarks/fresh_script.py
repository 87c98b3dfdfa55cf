"""What an edit costs without mlplab: run the script again, up to its first epoch's loss."""

import torch
from torch import nn

x = torch.randn(250, 2)
y = (x.prod(dim=1, keepdim=True) > 0).float()
model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 16), nn.ReLU(), nn.Linear(16, 1))
optimizer = torch.optim.Adam(model.parameters(), 0.01)
for rows in torch.randperm(250).split(32):
    optimizer.zero_grad()
    loss = nn.functional.binary_cross_entropy_with_logits(model(x[rows]), y[rows])
    loss.backward()
    optimizer.step()
print(loss.item(), flush=True)
