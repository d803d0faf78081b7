"""One label for each sample: the matrix, and all that follows from it."""

import numpy as np
import sklearn.metrics as sk
import torch
import torchmetrics.functional.classification as tm

from .common import amounts, answers, classes, negative_rates, rates, size

NAMES = [[0, 1, 2, 3, 4], [10, 2, -1, 300, 7], ["b", "a", "B", "10", "é"], [True, False]]
AVERAGES = ["micro", "macro", "weighted"]


def cases(rng):
    for number in range(300):
        names = NAMES[number % 4]
        count, n = int(rng.integers(2, len(names) + 1)), size(rng)
        truth = classes(rng, count, n)
        actual, predicted = ([names[i] for i in row] for row in (truth, answers(rng, truth, count)))
        extra, weight = amounts(rng, n)
        given = {"actual": actual, "predicted": predicted, **extra}

        if rng.random() < 0.25:
            kept = np.array(actual) != actual[0]
            if (kept if weight is None else weight[kept]).any():
                given["ignore"] = actual[0]
                actual, predicted = (np.array(row)[kept].tolist() for row in (actual, predicted))
                weight = None if weight is None else weight[kept]
        labels = sorted({*actual, *predicted})
        if rng.random() < 0.4:
            labels = given["labels"] = rng.permutation(names[:count]).tolist()

        over = [label for label in labels if label != given.get("ignore")]
        options = {"zeroDivision": [0, 1, np.nan][number % 3]}
        if rng.random() < 0.25:
            chosen = int(rng.integers(1, len(labels) + 1))
            over = options["over"] = rng.permutation(labels).tolist()[:chosen]
        beta = float(rng.choice([0, 0.5, 2, 3.3]))
        named = dict(labels=over, sample_weight=weight, zero_division=options["zeroDivision"])
        lists = (actual, predicted)
        yield {
            "input": given,
            "options": options,
            "beta": beta,
            "labels": labels,
            "over": over,
            "counts": sk.confusion_matrix(*lists, labels=labels, sample_weight=weight),
            "outcomes": sk.multilabel_confusion_matrix(
                *lists, labels=over, sample_weight=weight
            ).reshape(-1, 4),
            "whole": {
                "accuracy": sk.accuracy_score(*lists, sample_weight=weight),
                "balancedAccuracy": sk.balanced_accuracy_score(*lists, sample_weight=weight),
                "mcc": sk.matthews_corrcoef(*lists, sample_weight=weight),
                "kappa": sk.cohen_kappa_score(*lists, sample_weight=weight),
            },
            "rates": rates(*lists, AVERAGES, beta, **named) | negative_rates(*lists, **named),
            "torchmetrics": torchmetrics(*lists, beta) if weight is None else None,
        }


def torchmetrics(actual, predicted, beta):
    """Over the classes that occur, as torchmetrics leaves the others out of its averages."""
    labels = sorted({*actual, *predicted})
    if len(labels) < 2:
        return None
    lists = [torch.tensor([labels.index(value) for value in row]) for row in (predicted, actual)]
    metrics = {
        "precision": tm.multiclass_precision,
        "recall": tm.multiclass_recall,
        "f1": tm.multiclass_f1_score,
        "jaccard": tm.multiclass_jaccard_index,
        "specificity": tm.multiclass_specificity,
        "negativePredictiveValue": tm.multiclass_negative_predictive_value,
    }
    if beta > 0:
        metrics["fBeta"] = lambda a, b, n, **kw: tm.multiclass_fbeta_score(a, b, beta, n, **kw)
    return {
        name: [metric(*lists, len(labels), average=average) for average in AVERAGES]
        for name, metric in metrics.items()
    }
