"""Awkward inputs, and scikit-learn's rates in the form that the tests read."""

import numpy as np
import sklearn.metrics as sk


def size(rng):
    return int(rng.choice([1, 2, 3, 4, 5, 8, 12, 20, 40]))


def classes(rng, count, n):
    """Lopsided, so that some classes are often absent."""
    return rng.choice(count, n, p=rng.dirichlet(np.full(count, 0.9)))


def answers(rng, actual, count):
    right = rng.random(actual.shape) < rng.choice([0, 0.5, 0.5, 0.8, 1])
    return np.where(right, actual, classes(rng, count, actual.shape))


def amounts(rng, n, kinds=("weights", "frequencies")):
    """Our options, and the same as scikit-learn's sample_weight. Zeros are common."""
    options = {}
    if "weights" in kinds and rng.random() < 0.35:
        options["weights"] = rng.integers(0, 13, n) / 4
    if "frequencies" in kinds and rng.random() < 0.2:
        options["frequencies"] = rng.integers(0, 5, n)
    if not options:
        return {}, None
    weight = np.prod(list(options.values()), axis=0).astype(float)
    return (options, weight) if weight.any() else ({}, None)


def indicators(values, labels):
    return np.array([[value == label for label in labels] for value in values], dtype=int)


def mean(values, weights=None):
    """As scikit-learn averages: NaN is left out, and weights that are all 0 count equally."""
    kept = ~np.isnan(values)
    if not kept.any():
        return np.nan
    weights = None if weights is None or not weights[kept].any() else weights[kept]
    return np.average(values[kept], weights=weights)


def jaccard(actual, predicted, *, zero_division, average, **options):
    """jaccard_score refuses NaN. A term is undefined if it follows zero_division."""

    def score(zero, average):
        return sk.jaccard_score(actual, predicted, zero_division=zero, average=average, **options)

    if not np.isnan(zero_division):
        return score(zero_division, average)
    if average == "samples":
        labels, weights = options["labels"], options["sample_weight"]
        by_sample = [np.pad(rows[:, labels].T, ((0, 0), (0, 1))) for rows in (actual, predicted)]
        terms = jaccard(*by_sample, zero_division=np.nan, average=None, labels=range(len(actual)))
        return mean(terms, weights)
    inner = "micro" if average == "micro" else None
    terms = np.where(score(0, inner) == score(1, inner), score(0, inner), np.nan)
    if average in (None, "micro"):
        return terms
    support = sk.precision_recall_fscore_support(actual, predicted, **options)[3]
    return mean(terms, support if average == "weighted" else None)


def rates(actual, predicted, averages, beta, **options):
    """For each rate: its averages in the order given, then its value for each class."""
    metrics = {
        "precision": sk.precision_score,
        "recall": sk.recall_score,
        "f1": sk.f1_score,
        "fBeta": lambda *lists, **named: sk.fbeta_score(*lists, beta=beta, **named),
        "jaccard": jaccard,
    }
    return {
        name: [metric(actual, predicted, average=average, **options) for average in averages]
        + list(metric(actual, predicted, average=None, **options))
        for name, metric in metrics.items()
    }


def negative_rates(actual, predicted, labels, sample_weight, zero_division):
    """scikit-learn has neither: they are the recall and the precision of "not this class"."""
    truth, answer = indicators(actual, labels), indicators(predicted, labels)
    support = truth.T @ (np.ones(len(truth)) if sample_weight is None else sample_weight)
    # One spare column, as a single one would not be read as multilabel.
    lists = [np.pad(1 - rows, ((0, 0), (0, 1))) for rows in (truth, answer)]
    options = dict(
        labels=range(len(labels)), sample_weight=sample_weight, zero_division=zero_division
    )
    result = {}
    for name, metric in [
        ("specificity", sk.recall_score),
        ("negativePredictiveValue", sk.precision_score),
    ]:
        each = metric(*lists, average=None, **options)
        micro, macro = (metric(*lists, average=kind, **options) for kind in ("micro", "macro"))
        result[name] = [micro, macro, mean(each, support), *each]
    return result
