"""SciPy's intervals, tests and distributions."""

import numpy as np
from scipy import stats


def wilson_cases(rng):
    for trials in [1, 2, 3, 10, 40, 999, 10**6, 10**9]:
        for successes in sorted({0, 1, trials, int(trials * 0.85), int(rng.integers(trials))}):
            test = stats.binomtest(successes, trials)
            for level in [0.95, float(rng.choice([0.01, 0.5, 0.8, 0.9, 0.99, 0.999]))]:
                low, high = test.proportion_ci(level, method="wilson")
                given = {"successes": successes, "trials": trials, "level": level}
                yield {"input": given, "low": low, "high": high}


def mcnemar_cases(rng):
    pairs = [(a, b) for a in (0, 1, 2, 3, 7, 12) for b in (1, 2, 5, 12, 60)]
    pairs += [(0, 900), (400, 1300), (800, 800), (100, 10**5)]
    for middle in [50, 799, 801, 5000, 10**5, 10**7]:
        pairs += [(middle, middle + int(rng.random() * 8 * middle**0.5)) for _ in range(4)]
    for a, b in pairs:
        yield {"onlyA": a, "onlyB": b, "pValue": stats.binomtest(a, a + b).pvalue}


def binomial_cases(_rng):
    """Bins with their chances, and the chi-squared that a true sampler exceeds once in 10,000."""
    shares = [0.001, 0.01, *np.arange(1, 20) / 20, 0.99, 0.999]
    for trials, chance in [
        (1, 0.3), (5, 0.5), (40, 0.85), (19, 0.5), (21, 0.5), (59, 0.5), (61, 0.5), (1000, 0.0099),
        (1000, 0.0101), (1000, 0.031), (10**4, 0.002), (10**4, 0.4), (10**4, 0.999), (10**7, 1e-7),
        (10**7, 0.08), (10**10, 0.6),
    ]:  # fmt: skip
        law = stats.binom(trials, chance)
        edges = np.unique([*law.ppf(shares), trials])
        yield {
            "trials": trials,
            "chance": chance,
            "upTo": edges,
            "shares": np.diff(law.cdf(edges), prepend=0),
            "critical": stats.chi2.ppf(0.9999, len(edges) - 1),
        }


def bootstrap_cases(rng):
    """Resampling the samples one by one, which resampling the cells must agree with."""
    for counts in [[[210, 50], [10, 130]], [[40, 3, 1], [5, 30, 2], [0, 4, 25]]]:
        side = len(counts)
        cells = np.repeat(np.arange(side**2), np.ravel(counts))

        def macro_f1(drawn):
            grid = np.bincount(drawn, minlength=side**2).reshape(side, side)
            return np.mean(2 * grid.diagonal() / (grid.sum(0) + grid.sum(1)))

        for level in [0.8, 0.95]:
            result = stats.bootstrap(
                (cells,), macro_f1, n_resamples=40_000, confidence_level=level,
                method="percentile", rng=rng,
            )  # fmt: skip
            low, high = result.confidence_interval
            yield {"counts": counts, "level": level, "low": low, "high": high}
