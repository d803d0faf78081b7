"""Inputs on which scikit-learn and torchmetrics differ. docs/from-python.md has a row for each."""

import numpy as np
import sklearn.metrics as sk
import torchmetrics.functional.classification as tm
from torch import tensor as t


def cases(_rng):
    def case(name, sklearn, torchmetrics):
        return {"name": name, "sklearn": float(sklearn), "torchmetrics": float(torchmetrics)}

    y, p = [0, 0, 1, 1, 2], [0, 1, 1, 1, 2]
    yield case("Accuracy", sk.accuracy_score(y, p), tm.multiclass_accuracy(t(p), t(y), 3))
    yield case(
        "Absent class",
        sk.f1_score(y, p, labels=range(4), average="macro"),
        tm.multiclass_f1_score(t(p), t(y), 4, average="macro"),
    )

    y, p = [0, 0, 1, 1], [0, 2, 1, 1]
    yield case(
        "Balanced accuracy",
        sk.balanced_accuracy_score(y, p),
        tm.multiclass_accuracy(t(p), t(y), 3, average="macro"),
    )

    y, p = np.array([0, 1, 1, 2, 2]), np.array([1, 1, 0, 2, 2])
    for name, average, torchmetric, sklearn in [
        ("Ignored class, macro", "macro", tm.multiclass_recall, sk.recall_score),
        ("Ignored class, micro", "micro", tm.multiclass_precision, sk.precision_score),
    ]:
        yield case(
            name,
            sklearn(y[y != 0], p[y != 0], labels=[1, 2], average=average),
            torchmetric(t(p), t(y), 3, average=average, ignore_index=0),
        )

    y, p = [1, 0], [0, 0]
    yield case(
        "0/0 as NaN",
        sk.precision_score(y, p, average="macro", zero_division=np.nan),
        tm.multiclass_precision(t(p), t(y), 2, average="macro", zero_division=np.nan),
    )

    y = [1, 1, 1]
    for name, p in [("MCC, all right", [1, 1, 1]), ("MCC, one class", [0, 1, 1])]:
        yield case(name, sk.matthews_corrcoef(y, p), tm.binary_matthews_corrcoef(t(p), t(y)))

    y, s = [1, 1], [0.2, 0.8]
    yield case("AUC, one class", sk.roc_auc_score(y, s), tm.binary_auroc(t(s), t(y)))
    y, s = [0, 1], [20.0, 30.0]
    yield case("AUC, large scores", sk.roc_auc_score(y, s), tm.binary_auroc(t(s), t(y)))

    y, s = [0, 1, 1], [[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.5, 0.4, 0.1]]
    yield case(
        "AUC, absent class",
        sk.roc_auc_score(y, s, multi_class="ovr", labels=range(3)),
        tm.multiclass_auroc(t(s), t(y), 3),
    )
    yield case(
        "Average precision, absent class",
        sk.average_precision_score(np.eye(3)[y], s),
        tm.multiclass_average_precision(t(s), t(y), 3),
    )

    y, s = [1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1]
    _, recall, thresholds = sk.precision_recall_curve(y, s)
    on_curve = recall[:-1][thresholds == 0.5][0]
    yield case("Score at the threshold", on_curve, tm.binary_recall(t(s), t(y)))

    y, s = [0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.5]
    yield case("ROC points", len(sk.roc_curve(y, s)[0]), len(tm.binary_roc(t(s), t(y))[0]))

    y, s = [0], [[0.4, 0.4, 0.2]]
    yield case(
        "Top-k tie",
        sk.top_k_accuracy_score(y, s, k=1, labels=range(3)),
        tm.multiclass_accuracy(t(s), t(y), 3, average="micro", top_k=1),
    )

    y, p = [[1, 0, 0], [1, 1, 0]], [[1, 1, 0], [1, 1, 0]]
    yield case(
        "Multilabel accuracy", sk.accuracy_score(y, p), tm.multilabel_accuracy(t(p), t(y), 3)
    )
