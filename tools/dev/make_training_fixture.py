"""Stores what real PyTorch learns from data/people_*.txt, for tests/network/.

Run it, with a Python that has torch, whenever those files change:

    python tools/dev/make_training_fixture.py
"""

import json
from pathlib import Path

import torch
from torch_training import build, load_people, predict, predict_probabilities, to_politics, train

ROOT = Path(__file__).resolve().parents[2]
FEATURES, TARGETS = load_people(ROOT / "data/people_train.txt")
TEST_FEATURES, TEST_TARGETS = load_people(ROOT / "data/people_test.txt")
PERSON = torch.tensor([[0.30, 0, 0, 1, 0.40, 0, 1, 0]])

# name, seed, hidden sizes, feature count, rate, batch size, epochs
RUNS = [
    ("the demo", 1, [10, 10], 8, 0.01, 10, 500),
    ("the demo with another seed", 2, [10, 10], 8, 0.01, 10, 500),
    ("a short last batch", 0, [10, 10], 8, 0.05, 32, 20),
    ("a last batch of one row", 3, [7], 8, 0.1, 199, 20),
    ("no hidden layer", 42, [], 8, 0.2, 7, 10),
    ("three odd layers on five features", 7, [5, 3, 9], 5, 0.1, 13, 12),
    ("one row a step", 2**32 - 1, [4], 1, 0.02, 1, 3),
    ("a batch larger than the data", 2**40 + 5, [33, 1], 8, 0.5, 1000, 20),
]

# name, seed, hidden sizes, class count, rate, batch size, epochs
SOFTMAX_RUNS = [
    ("the demo", 1, [10, 10], 3, 0.01, 10, 1000),
    ("the demo with another seed", 2, [10, 10], 3, 0.01, 10, 1000),
    ("four classes and a short last batch", 0, [10, 10], 4, 0.05, 32, 20),
    ("no hidden layer and a last batch of one row", 42, [], 3, 0.2, 199, 20),
    ("seven classes on three odd layers", 7, [5, 3, 9], 7, 0.1, 13, 12),
    ("one row a step", 2**32 - 1, [4], 5, 0.02, 1, 3),
    ("twenty classes, some with no row, in one batch", 2**40 + 5, [33], 20, 0.5, 1000, 20),
]


def plain_run(name, seed, hidden, feature_count, rate, batch_size, epochs):
    torch.manual_seed(seed)
    net = build(feature_count, hidden)
    losses = train(net, FEATURES[:, :feature_count], TARGETS, rate, batch_size, epochs)
    options = dict(seed=seed, hidden=hidden, learningRate=rate, batchSize=batch_size, epochs=epochs)
    return {
        "name": name,
        "featureCount": feature_count,
        "options": options,
        "losses": losses,
        "trainScores": predict(net, FEATURES[:, :feature_count]) if name == "the demo" else None,
        "testScores": predict(net, TEST_FEATURES[:, :feature_count]),
        "person": predict(net, PERSON[:, :feature_count])[0],
    }


def own_model_run(activation="tanh", bias=True, frozen=False, l2=0.0):
    """An 8-(4)-1 network of a kind that a learner might build."""
    torch.manual_seed(5)
    net = build(8, [4], activation, bias)
    matrices = [net[0].weight.T.tolist(), net[2].weight.T.tolist()]
    net[0].requires_grad_(not frozen)
    penalty = (lambda: l2 * net[0].weight.square().sum()) if l2 else None
    losses = train(net, FEATURES, TARGETS, 0.1, 30, 5, penalty)
    return {"matrices": matrices, "losses": losses, "testScores": predict(net, TEST_FEATURES)}


def saturated_run(logit, target):
    """One step of a single unit whose score is at or near 0 or 1."""
    net = build(1, [])
    torch.nn.init.constant_(net[0].weight, logit)
    [loss] = train(net, torch.ones(1, 1), torch.full((1, 1), float(target)), 0.5, 1, 1)
    return {"logit": logit, "target": target, "loss": loss, "bias": net[0].bias.item()}


def softmax_run(name, seed, hidden, class_count, rate, batch_size, epochs):
    """Three classes are the politics. More are bands of age."""
    features, politics = to_politics(FEATURES, TARGETS)
    targets = politics if class_count == 3 else (features[:, 1] * 1.4 * class_count).long()
    torch.manual_seed(seed)
    net = build(6, hidden, class_count=class_count)
    losses = train(net, features, targets, rate, batch_size, epochs)
    options = dict(seed=seed, hidden=hidden, learningRate=rate, batchSize=batch_size, epochs=epochs)
    tested = to_politics(TEST_FEATURES, TEST_TARGETS)[0][: 40 if class_count == 3 else 5]
    return {
        "name": name,
        "options": {**options, "classCount": class_count},
        "targets": targets.tolist(),
        "losses": losses,
        "testProbabilities": predict_probabilities(net, tested),
        "person": predict_probabilities(net, torch.tensor([[-1, 0.30, 0, 0, 1, 0.50]]))[0],
    }


def large_logit_run(logits, target):
    """One step of a bare softmax whose logits are far apart."""
    net = build(1, [], class_count=3)
    net[0].weight.data = torch.tensor(logits).reshape(3, 1)
    [loss] = train(net, torch.ones(1, 1), torch.tensor([target]), 0.5, 1, 1)
    return {"logits": logits, "target": target, "loss": loss, "biases": net[0].bias.tolist()}


def store(name, fixture):
    text = json.dumps({"madeWith": f"torch {torch.__version__}", **fixture})
    # Nine digits keep all of a float32.
    rounded = json.loads(text, parse_float=lambda number: float(f"{float(number):.9g}"))
    (ROOT / "tests/fixtures/network" / name).write_text(json.dumps(rounded) + "\n")


fixture = {
    "runs": [plain_run(*run) for run in RUNS],
    "ownModels": {
        "sigmoid": own_model_run(activation="sigmoid"),
        "relu": own_model_run(activation="relu"),
        "noBias": own_model_run(bias=False),
        "frozen": own_model_run(frozen=True),
        "l2": own_model_run(l2=0.05),
    },
    "saturated": [saturated_run(z, y) for z in (-200, -95, -30, -20, 20, 200) for y in (0, 1)],
}
store("torch_training.json", fixture)

LARGE = [[100.0, 0.0, -100.0], [1e4, 1e4, -1e4], [-3e30, 1e30, 0.0]]
fixture = {
    "runs": [softmax_run(*run) for run in SOFTMAX_RUNS],
    "large": [large_logit_run(logits, target) for logits in LARGE for target in range(3)],
}
store("torch_softmax.json", fixture)
