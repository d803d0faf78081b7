"""The Python side of the benchmark. Each function imports only what its work needs.

peers.py time TASK CALLS   times a task, as tasks.ts does
peers.py demo              the binary demo in PyTorch
peers.py report FILE       pandas and scikit-learn on a CSV
peers.py groups FILE       the same for each group, and pooled
peers.py score FILE        the same for a column of scores
peers.py tags FILE         the same for lists of tags
peers.py join OLD NEW      two files joined by id, and McNemar's test
peers.py versions
"""

import json
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "tools" / "dev"))
NAMES = "ant bee cat deer eel fox goat horse ibis jay".split()


def read_input(name, count=-1):
    import numpy

    return numpy.fromfile(ROOT / ".bench" / name, "f4" if name.endswith("f32") else "i4", count)


def labels(count=-1):
    return read_input("actual.i32", count), read_input("predicted.i32", count)


def report_figures(actual, predicted):
    from sklearn.metrics import classification_report

    rows = classification_report(actual, predicted, output_dict=True)
    accuracy = rows.pop("accuracy")
    rates = ("precision", "recall", "f1-score")
    return [accuracy, *(row[rate] for row in rows.values() for rate in rates)]


def training():
    """Returns a function that trains the demo's network, and gives it and its losses."""
    import torch
    from torch_training import build, load_people, train

    # On so small a network, more threads gain PyTorch nothing.
    torch.set_num_threads(1)
    people = load_people(ROOT / "data/people_train.txt")

    def run():
        torch.manual_seed(1)
        net = build(8)
        return net, train(net, *people)

    return run


def train_task():
    run = training()
    return lambda: run()[1]


def softmax_task():
    import torch
    from torch_training import build, load_people, to_politics, train

    torch.set_num_threads(1)
    people = to_politics(*load_people(ROOT / "data/people_train.txt"))

    def run():
        torch.manual_seed(1)
        return train(build(6, class_count=3), *people, epochs=1000)

    return run


def matrix_task():
    import torch
    from torchmetrics.functional.classification import multiclass_confusion_matrix as matrix

    # torchmetrics is twice as fast on int64, so it is given that, converted before the clock starts.
    actual, predicted = (torch.from_numpy(codes).long() for codes in labels())
    return lambda: matrix(predicted, actual, 10, validate_args=False).flatten().tolist()


def report_task():
    actual, predicted = labels()
    return lambda: report_figures(actual, predicted)


def strings_task():
    from sklearn.metrics import confusion_matrix

    actual, predicted = ([NAMES[code] for code in codes] for codes in labels(1_000_000))
    return lambda: confusion_matrix(actual, predicted).flatten().tolist()


def auc_task():
    import torch
    from torchmetrics.functional.classification import binary_auroc

    scores, targets = (torch.from_numpy(read_input(name)) for name in ("scores.f32", "targets.i32"))
    return lambda: [binary_auroc(scores, targets).item()]


def calibration_task():
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import brier_score_loss, log_loss

    scores, targets = read_input("scores.f32"), read_input("targets.i32")

    def work():
        bins = zip(*calibration_curve(targets, scores, n_bins=10))
        losses = [brier_score_loss(targets, scores), log_loss(targets, scores)]
        return [float(value) for values in [*bins, losses] for value in values]

    return work


def bootstrap_task():
    import numpy
    from sklearn.metrics import f1_score

    actual, predicted = labels(10_000)

    def run():
        random = numpy.random.default_rng(1)
        draws = (random.integers(len(actual), size=len(actual)) for _ in range(2000))
        values = [f1_score(actual[rows], predicted[rows], average="macro") for rows in draws]
        estimate = f1_score(actual, predicted, average="macro")
        return [estimate, *numpy.quantile(values, [0.025, 0.975])]

    return run


def time_task(name, calls):
    work = globals()[f"{name}_task"]()
    seconds = []
    for _ in range(int(calls)):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"milliseconds": 1000 * min(seconds), "answer": answer}))


def demo():
    import tempfile

    import torch
    from torch_training import load_people, predict

    net, losses = training()()
    for epoch in range(0, 500, 100):
        print(f"epoch = {epoch} loss = {losses[epoch]:.4f}")

    def print_metrics(tn, fp, fn, tp):
        acc, pre, rec = (tp + tn) / (tp + fp + tn + fn), tp / (tp + fp), tp / (tp + fn)
        print(f"acc = {acc:.4f} pre = {pre:.4f} rec = {rec:.4f} f1 = {2 / (1 / pre + 1 / rec):.4f}")

    for name in ("train", "test"):
        features, targets = load_people(ROOT / f"data/people_{name}.txt")
        counts = [0, 0, 0, 0]
        for score, [target] in zip(predict(net, features), targets.tolist()):
            counts[2 * int(target) + (score >= 0.5)] += 1
        print_metrics(*counts)
    print("actual 0: {} {}\nactual 1: {} {}".format(*counts))
    print_metrics(*counts)

    with tempfile.TemporaryDirectory() as folder:
        torch.save(net.state_dict(), f"{folder}/model.pt")
        net.load_state_dict(torch.load(f"{folder}/model.pt"))
    print(f"score = {predict(net, torch.tensor([[0.3, 0, 0, 1, 0.4, 0, 1, 0]]))[0]:.4f}")


def report(path):
    import pandas

    table = pandas.read_csv(path, usecols=["actual", "predicted"])
    print(json.dumps(report_figures(table["actual"], table["predicted"])))


def groups(path):
    import pandas

    table = pandas.read_csv(path)
    parts = [*(part for _, part in table.groupby("group")), table]
    reports = (report_figures(part["actual"], part["predicted"]) for part in parts)
    # Each one's accuracy and macro F1.
    print(json.dumps([figure for figures in reports for figure in (figures[0], figures[-4])]))


def score(path):
    import pandas
    from sklearn.metrics import average_precision_score, roc_auc_score

    table = pandas.read_csv(path)
    actual, scores = table["actual"], table["score"]
    areas = [roc_auc_score(actual, scores), average_precision_score(actual, scores)]
    print(json.dumps([*areas, *report_figures(actual, (scores >= 0.5).astype(int))]))


def tags(path):
    import pandas
    from sklearn.metrics import accuracy_score, classification_report
    from sklearn.preprocessing import MultiLabelBinarizer

    table = pandas.read_csv(path)
    binarizer = MultiLabelBinarizer(sparse_output=True)
    actual = binarizer.fit_transform(table["actual"].str.split("|"))
    predicted = binarizer.transform(table["predicted"].str.split("|"))
    rows = classification_report(actual, predicted, output_dict=True)
    rows.pop("micro avg")
    samples = rows.pop("samples avg")
    rates = [row[rate] for row in rows.values() for rate in ("precision", "recall", "f1-score")]
    print(json.dumps([accuracy_score(actual, predicted), *rates, samples["f1-score"]]))


def join(old, new):
    import pandas
    from scipy.stats import binomtest
    from sklearn.metrics import f1_score

    table = pandas.read_csv(old).merge(pandas.read_csv(new), on="id", validate="one_to_one")
    actual, answers = table["actual_x"], [table["predicted_x"], table["predicted_y"]]
    assert actual.equals(table["actual_y"])
    a, b = (actual == predicted for predicted in answers)
    only_a, only_b = int((a & ~b).sum()), int((b & ~a).sum())
    p_value = binomtest(only_a, only_a + only_b).pvalue
    macro = [f1_score(actual, predicted, average="macro") for predicted in answers]
    print(json.dumps([a.mean(), b.mean(), only_a, only_b, p_value, *macro]))


def areas(old, new):
    """Only the two areas: scikit-learn has no test of them."""
    import pandas
    from sklearn.metrics import roc_auc_score

    table = pandas.read_csv(old).merge(pandas.read_csv(new), on="id", validate="one_to_one")
    print(json.dumps([roc_auc_score(table["actual_x"], table[s]) for s in ("score_x", "score_y")]))


def resampled_f1(path):
    """Both models' macro F1, and SciPy's paired bootstrap of the gain, with as many parts as ours."""
    import pandas
    from scipy.stats import bootstrap
    from sklearn.metrics import f1_score

    def both(actual, *answers):
        return [f1_score(actual, predicted, average="macro") for predicted in answers]

    def gain(*columns):
        old, new = both(*columns)
        return new - old

    columns = list(pandas.read_csv(path).to_numpy().T)
    bootstrap(columns, gain, n_resamples=400, batch=10, paired=True, method="percentile")
    print(json.dumps(both(*columns)))


def versions():
    from importlib.metadata import version

    packages = ("torch", "torchmetrics", "scikit-learn", "pandas")
    print(", ".join([f"Python {sys.version.split()[0]}", *(f"{p} {version(p)}" for p in packages)]))


def print_peak():
    if sys.platform == "linux":
        kibibytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    elif sys.platform == "darwin":
        import resource

        kibibytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    else:
        return
    print(f"peak KiB: {kibibytes}", file=sys.stderr)


programs = (demo, report, groups, score, tags, join, areas, resampled_f1, versions)
commands = {"time": time_task, **{f.__name__: f for f in programs}}
commands[sys.argv[1]](*sys.argv[2:])
print_peak()
