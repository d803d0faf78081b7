"""The demos' networks and training in real PyTorch, for the fixtures and the benchmark."""

import torch

ACTIVATIONS = {"tanh": torch.nn.Tanh, "sigmoid": torch.nn.Sigmoid, "relu": torch.nn.ReLU}


def load_people(path):
    """Returns the features and the targets of a comma-separated People file."""
    with open(path, encoding="utf-8") as file:
        lines = [line for line in file if line.strip() and not line.startswith("#")]
    table = torch.tensor([[float(field) for field in line.split(",")] for line in lines])
    return table[:, 1:], table[:, :1]


def to_politics(features, targets):
    """The same people as the third demo has them: sex as -1 or 1, and politics as the target."""
    return torch.cat([2 * targets - 1, features[:, :5]], dim=1), features[:, 5:].argmax(dim=1)


def build(feature_count, hidden=(10, 10), activation="tanh", bias=True, class_count=2):
    sizes = [feature_count, *hidden, 1 if class_count == 2 else class_count]
    last = torch.nn.Sigmoid() if class_count == 2 else torch.nn.LogSoftmax(dim=1)
    linears = [torch.nn.Linear(a, b, bias=bias) for a, b in zip(sizes, sizes[1:])]
    layers = []
    for linear in linears:
        torch.nn.init.xavier_uniform_(linear.weight)
        if bias:
            torch.nn.init.zeros_(linear.bias)
        layers += [linear, last if linear is linears[-1] else ACTIVATIONS[activation]()]
    return torch.nn.Sequential(*layers)


def train(net, features, targets, rate=0.01, batch_size=10, epochs=500, penalty=None):
    """Returns, for each epoch, the sum of its batches' losses."""
    rows = torch.utils.data.TensorDataset(features, targets)
    batches = torch.utils.data.DataLoader(rows, batch_size=batch_size, shuffle=True)
    cross_entropy = torch.nn.BCELoss() if isinstance(net[-1], torch.nn.Sigmoid) else torch.nn.NLLLoss()
    optimizer = torch.optim.SGD([p for p in net.parameters() if p.requires_grad], lr=rate)
    losses = []
    for _ in range(epochs):
        total = 0.0
        for x, y in batches:
            optimizer.zero_grad()
            loss = cross_entropy(net(x), y)
            if penalty:
                loss = loss + penalty()
            loss.backward()
            optimizer.step()
            total += loss.item()
        losses.append(total)
    return losses


def predict(net, features):
    with torch.no_grad():
        return net(features).flatten().tolist()


def predict_probabilities(net, features):
    with torch.no_grad():
        return net(features).exp().tolist()
