"""Calibration, recalibration, rates by group and weighted kappa."""

import numpy as np
import sklearn.metrics as sk
from sklearn.calibration import _SigmoidCalibration, calibration_curve
from sklearn.isotonic import IsotonicRegression

from .common import amounts, answers, classes, size


def curve(came_true, scores, weight, bins):
    """calibration_curve takes no weights, so rows are repeated: ours are quarters."""
    times = np.ones(len(scores), int) * 4 if weight is None else (weight * 4).astype(int)
    came_true, scores = np.repeat(came_true, times), np.repeat(scores, times)
    observed, mean = calibration_curve(came_true, scores, n_bins=bins, pos_label=1)
    edges = np.linspace(0, 1, bins + 1)
    counts = np.bincount(np.searchsorted(edges[1:-1], scores))
    counts = counts[counts > 0] / 4
    ece = np.average(abs(observed - mean), weights=counts)
    return {"count": counts, "meanScore": mean.round(13), "observed": observed, "ece": ece}


def quantile_cases(rng):
    for case in range(40):
        n, bins = int(rng.choice([1, 5, 11, 21, 31, 40, 250])), int(rng.choice([1, 3, 5, 10, 49]))
        scores = (rng.random(n) ** 3).round(int(rng.choice([1, 4])))
        actual, times = rng.integers(0, 2, n), rng.integers(1, 4 if case % 2 else 2, n)
        rows = np.repeat(actual, times), np.repeat(scores, times)
        observed, mean = calibration_curve(*rows, n_bins=bins, pos_label=1, strategy="quantile")
        given = {"actual": actual, "scores": scores, "frequencies": times if case % 2 else None}
        yield {"input": {**given, "positive": 1, "bins": bins}, "meanScore": mean, "observed": observed}


def calibration_cases(rng):
    for case in range(90):
        n, bins = size(rng), int(rng.choice([1, 3, 5, 7, 10, 10, 15, 20, 49]))
        options, weight = amounts(rng, n)
        # Many lie on an edge, as typed or as NumPy computes it.
        edges = np.concatenate([np.linspace(0, 1, bins + 1), np.arange(bins + 1) / bins])
        scores = np.where(rng.random(n) < 0.6, rng.choice(edges, n), rng.random(n).round(2))
        actual = classes(rng, 3, n)
        if case % 3 == 0:
            given = {"scores": scores, "positive": actual[0]}
            truth = came_true = (actual == actual[0]).astype(int)
        elif case % 3 == 1:
            predicted = answers(rng, actual, 3)
            given = {"predicted": predicted, "confidence": scores}
            truth = came_true = (actual == predicted).astype(int)
        labels, probabilities = [0, 1], scores
        if case % 3 == 2:
            labels = list(range(rng.choice([2, 3, 5])))
            truth = actual = actual % len(labels)
            probabilities = rng.multinomial(10, rng.dirichlet(np.ones(len(labels))), n) / 10
            given = {"scores": probabilities}
            came_true, scores = (probabilities.argmax(1) == actual) * 1, probabilities.max(1)
        named = {"sample_weight": weight, "labels": labels}
        yield {
            "input": {"actual": actual, **given, **options, "bins": bins},
            **curve(came_true, scores, weight, bins),
            "brierScore": sk.brier_score_loss(truth, probabilities, **named),
            "logLoss": sk.log_loss(truth, probabilities, **named),
        }


def calibrator_cases(rng):
    for _ in range(80):
        n = int(rng.choice([2, 3, 5, 12, 40]))
        options, weight = amounts(rng, n)
        chances = rng.random(n).round(rng.choice([1, 3]))
        actual = (rng.random(n) < chances ** rng.choice([0.3, 1, 3])).astype(int)
        kept = np.ones(n, bool) if weight is None else weight > 0
        if len(set(actual[kept])) < 2 or len(set(chances[kept])) < 2:
            continue
        scale, shift = rng.choice([1, 1, -1, 12, 1000]), rng.choice([0, 0, -0.5])
        scores = ((chances + shift) * scale).round(6)
        fresh = ((np.linspace(-0.2, 1.2, 9) + shift) * scale).round(6)
        fresh = np.concatenate([fresh, scores[:4]])
        isotonic = IsotonicRegression(out_of_bounds="clip").fit(scores, actual, weight)
        yield {
            "input": {"actual": actual, "scores": scores, "positive": 1, **options},
            "fresh": fresh,
            "isotonic": isotonic.predict(fresh),
            "sigmoid": _SigmoidCalibration().fit(scores, actual, weight).predict(fresh),
        }


def group_cases(rng):
    for _ in range(50):
        n = size(rng)
        options, weight = amounts(rng, n)
        weight = np.ones(n) if weight is None else weight
        actual = classes(rng, 3, n)
        predicted, groups = answers(rng, actual, 3), rng.choice([10, 2, 33], n)
        truth, answer = actual == actual[0], predicted == actual[0]
        names = sorted(set(groups[weight > 0]))
        rates = []
        for name in names:
            rows = groups == name
            named = {"sample_weight": weight[rows], "zero_division": np.nan}
            rates.append([
                np.average(answer[rows], weights=weight[rows]),
                sk.recall_score(truth[rows], answer[rows], **named),
                sk.recall_score(~truth[rows], answer[rows], **named),
                sk.precision_score(truth[rows], answer[rows], **named),
            ])
        gaps = np.nanmax(rates, 0) - np.nanmin(rates, 0)
        gaps[np.isfinite(rates).sum(0) < 2] = np.nan
        given = {"actual": actual, "predicted": predicted, "groups": groups, "positive": actual[0]}
        yield {
            "input": {**given, **options},
            "names": names,
            "rates": rates,
            "gaps": [*gaps, np.max(gaps[1:3])],
        }


def kappa_cases(rng):
    for _ in range(50):
        n, count = size(rng), int(rng.choice([2, 3, 5, 8]))
        options, weight = amounts(rng, n)
        actual = classes(rng, count, n)
        predicted, labels = answers(rng, actual, count), rng.permutation(count)
        named = {"labels": labels, "sample_weight": weight}
        yield {
            "input": {"actual": actual, "predicted": predicted, "labels": labels, **options},
            **{
                kind: sk.cohen_kappa_score(actual, predicted, weights=kind, **named)
                for kind in ("linear", "quadratic")
            },
        }
