"""PyTorch's random numbers, and Python's way of printing figures."""

import torch

SEEDS = [0, 1, 7, 12345, 2**31, 2**32 - 1, 2**32 + 7, 2**53 - 1]
SEEDS += [2**63 + 11, 2**64 - 1, -1, -(2**63)]


def cases(rng):
    """One generator makes all of a seed's calls, so each must also use up the right draws."""
    for seed in SEEDS:
        weights = (rng.random(int(rng.integers(4, 24))) * 10).round(2).tolist()
        weights[1] = 0
        calls = [
            ["rand", 3],
            ["uniform", 5, -0.57735, 0.57735],
            ["uniform", 17, round(rng.normal(), 3), 10.1],
            ["uniform", 6, 1, 1 + 2**-22],  # so narrow that rounding reaches the upper bound
            ["multinomial", [1, 10, 3, 1], 1, {"replacement": True}],
            ["multinomial", weights, 1, {"replacement": True}],
            ["multinomial", weights, 1, {"replacement": False}],
            ["multinomial", weights, len(weights) - 1, {"replacement": False}],
            ["multinomial", weights, 2, {"replacement": True}],
            ["multinomial", weights, 320, {"replacement": True}],  # past the first 624 draws
            ["randperm", 0],
            ["randperm", 1],
            ["randperm", 20],
            ["rand", 2],
        ]
        torch.manual_seed(seed)
        yield {"seed": str(seed), "calls": [[*call, draw(*call)] for call in calls]}


def draw(method, *given):
    if method == "uniform":
        return torch.empty(given[0]).uniform_(*given[1:])
    if method == "multinomial":
        return torch.multinomial(torch.tensor(given[0], dtype=torch.float32), given[1], **given[2])
    return getattr(torch, method)(*given)


def printing_cases(rng):
    for digits in [0, 1, 2, 4]:
        halves = [odd / 2 ** (digits + 1) for odd in [*range(-3, 34, 2), 199, 2001]]
        nearly = [0.00005, 0.00015, 0.285, 1.005, 2.675, 0.99995, -1e-9, 0, 1]
        values = halves + nearly + rng.random(5).tolist()
        yield {"digits": digits, "values": values, "texts": [f"{x:.{digits}f}" for x in values]}
