"""Curves, areas, thresholds and losses."""

import numpy as np
import sklearn.metrics as sk
import torch
import torchmetrics.functional.classification as tm

from .common import amounts, classes, indicators, size

NAMES = [[0, 1], [1, 0], ["no", "yes"], [False, True], [-1, 1], ["cat", "dog", "eel"]]


def binary_cases(rng):
    number = 0
    while number < 150:
        names, n = NAMES[number % len(NAMES)], size(rng)
        actual = [names[i] for i in classes(rng, len(names), n)]
        truth = np.array(actual) == names[1]
        extra, weight = amounts(rng, n)
        counted = np.ones(n) if weight is None else weight
        if not (counted[truth].any() and counted[~truth].any()):
            continue
        number += 1
        scores = (0.3 * truth + 1.1 * rng.random(n) - 0.2).clip(0, 1)
        scores = scores.round(rng.choice([0, 1, 1, 3]))
        is_logit = number % 5 == 0
        if is_logit:
            scores = (scores * 8 - 4).round(2)
        named = {"sample_weight": weight}
        fpr, tpr, thresholds = sk.roc_curve(truth, scores, drop_intermediate=False, **named)
        precision, recall, _ = sk.precision_recall_curve(truth, scores, **named)
        cut = float(rng.choice(scores))
        yield {
            "input": {"actual": actual, "scores": scores, "positive": names[1], **extra},
            "thresholds": thresholds[1:],  # the first is always infinity
            "falsePositiveRate": fpr,
            "truePositiveRate": tpr,
            "precision": precision[::-1],
            "recall": recall[::-1],
            "matrices": [
                sk.confusion_matrix(truth, scores >= at, **named).ravel() for at in thresholds
            ],
            "bestF1": max(sk.f1_score(truth, scores >= at, **named) for at in thresholds),
            "bestMcc": max(sk.matthews_corrcoef(truth, scores >= at, **named) for at in thresholds),
            "threshold": cut,
            "atThreshold": [
                metric(truth, scores >= cut, **named)
                for metric in (sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score)
            ],
            "values": {
                "rocAuc": sk.roc_auc_score(truth, scores, **named),
                "averagePrecision": sk.average_precision_score(truth, scores, **named),
                "logLoss": None if is_logit else sk.log_loss(truth, scores, **named),
                "brierScore": None if is_logit else sk.brier_score_loss(truth, scores, **named),
            },
            "float32LogLoss": None
            if is_logit
            else sk.log_loss(truth, scores.astype(np.float32), **named),
            "torchmetrics": None if extra else binary_torchmetrics(truth, scores),
        }


def binary_torchmetrics(truth, scores):
    lists = torch.tensor(scores, dtype=torch.float32), torch.tensor(truth).long()
    return {
        "rocAuc": tm.binary_auroc(*lists),
        "averagePrecision": tm.binary_average_precision(*lists),
    }


def class_cases(rng):
    for number in range(80):
        count = int(rng.integers(2, 6))
        n = size(rng) // 2 + count
        truth = classes(rng, count, n)
        if number % 4:
            truth[:count] = range(count)
        # Twentieths, so that ties are common within rows and within columns.
        shares = rng.dirichlet(np.ones(count), n) + 0.5 * np.eye(count)[truth]
        scores = np.array([rng.multinomial(20, row / row.sum()) for row in shares]) / 20
        extra, weight = amounts(rng, n)
        names = rng.permutation(list("abcde")[:count]).tolist() if number % 2 else None
        hot = indicators(truth, range(count))
        present = hot.T @ (np.ones(n) if weight is None else weight) > 0
        named = {"labels": range(count), "sample_weight": weight}
        averages = ["macro"] * bool(present.all()) + ["weighted"] * bool(present.sum() > 1)
        actual = truth if names is None else [names[i] for i in truth]
        yield {
            "input": {"actual": actual, "scores": scores, "labels": names, **extra},
            "areas": {average: areas(truth, hot, scores, average, weight) for average in averages},
            "logLoss": sk.log_loss(truth, scores, **named),
            "brierScore": sk.brier_score_loss(truth, scores, **named),
            "topK": [
                sk.top_k_accuracy_score(truth, scores, k=k, **named)
                for k in range(1, count + 1)
                if count > 2  # for two classes it takes one score, not rows
            ],
            "argmax": scores.argmax(axis=1),
            "torchmetrics": class_torchmetrics(truth, scores)
            if present.all() and not extra
            else None,
        }


def areas(truth, hot, scores, average, weight):
    named = {"average": average, "sample_weight": weight}
    count = hot.shape[1]
    return [
        sk.roc_auc_score(truth, scores, multi_class="ovr", labels=range(count), **named)
        if count > 2
        else sk.roc_auc_score(hot, scores, **named),
        sk.average_precision_score(hot, scores, **named),
    ]


def class_torchmetrics(truth, scores):
    given = torch.tensor(scores, dtype=torch.float32), torch.tensor(truth), scores.shape[1]
    return {
        average: [
            tm.multiclass_auroc(*given, average=average),
            tm.multiclass_average_precision(*given, average=average),
        ]
        for average in ("macro", "weighted")
    }
