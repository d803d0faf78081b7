"""Several labels for each sample, and a label for each pixel."""

import numpy as np
import sklearn.metrics as sk
import torch
import torchmetrics.functional.classification as tm

from .common import amounts, answers, classes, jaccard, mean, rates, size

AVERAGES = ["micro", "macro", "weighted", "samples"]


def multilabel_cases(rng):
    for number in range(60):
        n, count = size(rng) // 2 + 1, int(rng.integers(2, 6))
        actual = (rng.random((n, count)) < rng.random(count) ** 2).astype(int)
        predicted = actual ^ (rng.random((n, count)) < rng.choice([0, 0.2, 0.5]))
        extra, weight = amounts(rng, n, ["weights"])
        options = {"zeroDivision": [0, 1, np.nan][number % 3]}
        over = list(range(count))
        if number % 4 == 0:
            over = options["over"] = rng.permutation(count).tolist()[:2]
        named = dict(labels=over, sample_weight=weight, zero_division=options["zeroDivision"])
        given = torch.tensor(predicted), torch.tensor(actual), count
        yield {
            "input": {"actual": actual, "predicted": predicted, **extra},
            "options": options,
            "beta": 2,
            "over": over,
            "accuracy": sk.accuracy_score(actual, predicted, sample_weight=weight),
            "rates": rates(actual, predicted, AVERAGES, 2, **named),
            "torchmetrics": None
            if extra
            else {
                name: [metric(*given, average=average) for average in AVERAGES[:2]]
                for name, metric in [
                    ("precision", tm.multilabel_precision),
                    ("recall", tm.multilabel_recall),
                    ("f1", tm.multilabel_f1_score),
                    ("specificity", tm.multilabel_specificity),
                ]
            },
        }


def mask_cases(rng):
    for number in range(60):
        count, images = int(rng.integers(2, 5)), int(rng.integers(1, 5))
        shape = rng.integers(1, 5, 2)
        actual = np.array([classes(rng, count, shape) for _ in range(images)])
        predicted = np.array([answers(rng, mask, count) for mask in actual])
        given = {"actual": actual, "predicted": predicted}
        if number % 5 < 2:
            given["ignore"] = 255
            actual[1:][rng.random(actual[1:].shape) < 0.5] = 255
        kept = actual != 255
        labels = sorted({*actual[kept].tolist(), *predicted[kept].tolist()})
        if number % 7 == 0:
            labels = given["labels"] = list(range(count))
        zero = given["zeroDivision"] = [0, 1, np.nan][number % 3]
        average = ["micro", "macro", "weighted", None][number % 4]
        given.update({"average": average} if average else {"positive": labels[-1]})
        over = labels if average else labels[-1:]
        named = dict(labels=over, average=average or "macro", zero_division=zero)

        def score(truth, answer):
            lists = truth[truth != 255], answer[truth != 255]
            if len(lists[0]) == 0:
                return [np.nan] * 3
            overlap = float(jaccard(*lists, **named))
            return [sk.accuracy_score(*lists), overlap, sk.f1_score(*lists, **named)]

        each = np.array([score(*pair) for pair in zip(actual, predicted)])
        # torchmetrics leaves absent classes out, which is what zeroDivision NaN does.
        comparable = average and np.isnan(zero) and "ignore" not in given
        yield {
            "input": given,
            "pooled": score(actual, predicted),
            "images": each,
            "perImage": [mean(column) for column in each.T],
            "torchmetricsDice": tm.multiclass_f1_score(
                torch.tensor(predicted),
                torch.tensor(actual),
                count,
                average=average,
                multidim_average="samplewise",
            )
            if comparable
            else None,
        }
