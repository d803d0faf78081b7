"""Stores what scikit-learn, torchmetrics, SciPy and PyTorch compute, for tests/metrics/ and
tests/random/. Run it with a Python that has all four, whenever a case is added:

    python tools/dev/make_metrics_fixtures.py

Each file has one case on each line. NaN is written as null.
"""

import json
import math
import warnings
from pathlib import Path

import numpy as np
import scipy
import sklearn
import torch
import torchmetrics
from metrics_fixtures import disagreements, draws, judging, labels, scores, shapes, uncertainty

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "metrics"
FILES = {
    "labels": labels.cases,
    "binary_scores": scores.binary_cases,
    "class_scores": scores.class_cases,
    "calibration": judging.calibration_cases,
    "quantile_bins": judging.quantile_cases,
    "calibrators": judging.calibrator_cases,
    "groups": judging.group_cases,
    "weighted_kappa": judging.kappa_cases,
    "multilabel": shapes.multilabel_cases,
    "masks": shapes.mask_cases,
    "wilson": uncertainty.wilson_cases,
    "mcnemar": uncertainty.mcnemar_cases,
    "binomial": uncertainty.binomial_cases,
    "bootstrap": uncertainty.bootstrap_cases,
    "draws": draws.cases,
    "printing": draws.printing_cases,
    "disagreements": disagreements.cases,
}
EXACT = {"draws", "printing", "calibration", "quantile_bins"}


def plain(value, exact):
    """JSON values, cut to the digits that the tests compare."""
    if isinstance(value, torch.Tensor):
        return plain(value.tolist() if exact else value.double().round(decimals=8).tolist(), exact)
    if isinstance(value, (np.ndarray, np.generic)):
        return plain(value.tolist(), exact)
    if isinstance(value, dict):
        return {key: plain(item, exact) for key, item in value.items() if item is not None}
    if isinstance(value, (list, tuple)):
        return [plain(item, exact) for item in value]
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return None
    if value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value if exact else float(f"{value:.14g}")


def main():
    warnings.simplefilter("ignore")  # the cases are full of 0/0 on purpose
    torch.set_num_threads(1)
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, make in FILES.items():
        lines = [
            json.dumps(plain(case, name in EXACT), separators=(",", ":"), allow_nan=False) + "\n"
            for case in make(np.random.default_rng(0))
        ]
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")
        print(f"{name}: {len(lines)} cases")
    tools = [sklearn, torchmetrics, scipy, torch, np]
    versions = "".join(f"{tool.__name__} {tool.__version__}\n" for tool in tools)
    (FOLDER / "versions.txt").write_text(versions, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
