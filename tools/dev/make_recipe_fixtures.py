"""Writes the made-up logs that docs/recipes.md is run on, and scikit-learn's figures for them.

Needs scikit-learn. Run it from the project's folder.
"""
import csv
import json
import random
from pathlib import Path

from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

FOLDER = Path("tests/fixtures/recipes")
CLASSES = ["account", "billing", "bug"]
ROWS = 120
FOLDER.mkdir(parents=True, exist_ok=True)
draw = random.Random(1)


def write(name, rows):
    with open(FOLDER / name, "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def rates(actual, predicted, **options):
    return {
        average: dict(zip(["precision", "recall", "f1"], metrics.precision_recall_fscore_support(
            actual, predicted, average=average, zero_division=0, **options)))
        for average in ["micro", "macro", "weighted"]
    }


def messy(answer):
    """What a language model might write, and the class that it means."""
    chance = draw.random()
    if chance < 0.1:
        return draw.choice(["unsure", "Sorry, I can't tell.", ""]), "none"
    if chance < 0.2:
        return answer.upper(), answer
    return ("refund" if chance < 0.35 and answer == "billing" else answer), answer


expected = {}
truths = draw.choices(CLASSES, [1, 3, 2], k=ROWS)
for name, skill in [("old", 0.85), ("new", 0.4)]:
    said, meant = zip(*(messy(t if draw.random() < skill else draw.choice(CLASSES)) for t in truths))
    rows = [
        {"id": f"T{i}", "ticket": f"Ticket {i}", "label": truths[i], "prediction": said[i],
         "confidence": "" if meant[i] == "none" else round(draw.uniform(0.5, 1), 3)}
        for i in range(ROWS)
    ]
    write(f"{name}.csv", rows if name == "old" else rows[::-1])
    kept = [i for i in range(ROWS) if meant[i] != "none"]
    actual, answers = [truths[i] for i in kept], [meant[i] for i in kept]
    right = [a == b for a, b in zip(actual, answers)]
    expected[name] = {
        "accuracy": metrics.accuracy_score(truths, meant),
        "mcc": metrics.matthews_corrcoef(truths, meant),
        **rates(truths, meant, labels=CLASSES),
        "abstention": {
            "count": ROWS - len(kept),
            "coverage": len(kept) / ROWS,
            "answered": {"accuracy": metrics.accuracy_score(actual, answers), **rates(actual, answers)},
        },
        "calibration": {
            "brierScore": metrics.brier_score_loss(right, [rows[i]["confidence"] for i in kept]),
        },
    }

loans = []
for i in range(ROWS):
    defaulted = int(draw.random() < 0.4)
    loans.append({"id": i, "actual": defaulted, "region": draw.choice(["north", "south"]),
                  "year": draw.choice([2024, 2025]),
                  "risk": round(0.25 * defaulted + 0.75 * draw.random(), 3)})
write("loans.csv", loans)
guessed = [{"id": row["id"], "risk": round(draw.random(), 3)} for row in loans]
write("loans_guessed.csv", guessed)
defaults = [row["actual"] for row in loans]
expected["areas"] = {key: metrics.roc_auc_score(defaults, [row["risk"] for row in rows])
                     for key, rows in [("a", loans), ("b", guessed)]}
false_positive_rates = []
for group in sorted({(row["region"], row["year"]) for row in loans}):
    rows = [row for row in loans if (row["region"], row["year"]) == group]
    tn, fp, _, _ = metrics.confusion_matrix(
        [row["actual"] for row in rows], [row["risk"] >= 0.5 for row in rows]).ravel()
    false_positive_rates.append(fp / (fp + tn))
expected["loans"] = {
    "groups": [{"falsePositiveRate": rate} for rate in false_positive_rates],
    "gaps": {"falsePositiveRate": max(false_positive_rates) - min(false_positive_rates)},
}

tagged = [[draw.sample(CLASSES, draw.randint(0, 2)) for _ in range(40)] for _ in range(2)]
write("tags.csv", [{"actual": a, "predicted": "|".join(b)} for a, b in zip(*tagged)])
actual, predicted = map(MultiLabelBinarizer(classes=CLASSES).fit_transform, tagged)
expected["tags"] = {
    "accuracy": metrics.accuracy_score(actual, predicted),
    "hammingLoss": metrics.hamming_loss(actual, predicted),
    "samples": {"f1": metrics.f1_score(actual, predicted, average="samples", zero_division=0)},
    **rates(actual, predicted),
}

GRADES = ["poor", "fair", "good", "great"]
actual = draw.choices(range(4), k=40)
predicted = [min(3, max(0, grade + draw.choice([-2, -1, 0, 0, 0, 1]))) for grade in actual]
write("grades.csv", [{"actual": GRADES[a], "predicted": GRADES[b]} for a, b in zip(actual, predicted)])
expected["grades"] = {f"{weights}Kappa": metrics.cohen_kappa_score(actual, predicted, weights=weights)
                      for weights in ["linear", "quadratic"]}

(FOLDER / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")
