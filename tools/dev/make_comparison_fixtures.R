# Writes tests/fixtures/metrics/comparisons.json: made-up models, and what R says of them.
# Needs R with pROC and jsonlite. In the project's folder: Rscript tools/dev/make_comparison_fixtures.R
suppressMessages(library(pROC))
set.seed(1)

areas <- function(positives, negatives, gain, digits) {
  actual <- sample(rep(1:0, c(positives, negatives)))
  shared <- rnorm(length(actual))
  score <- function(skill) round(shared + rnorm(length(actual)) + skill * actual, digits)
  a <- score(1)
  b <- score(1 + gain)
  curve <- function(scores) roc(actual, scores, levels = 0:1, direction = "<")
  test <- roc.test(curve(b), curve(a), method = "delong", paired = TRUE)
  list(
    actual = actual, a = a, b = b,
    expected = c(auc(curve(a)), auc(curve(b)), test$conf.int), pValue = test$p.value
  )
}

# Four models of three classes, with McNemar's exact test of each pair in each of two groups.
actual <- sample(0:2, 160, TRUE)
models <- lapply(c(0.45, 0.6, 0.7, 0.75), function(skill) {
  ifelse(runif(160) < skill, actual, sample(0:2, 160, TRUE))
})
group <- rep(0:1, 80)
mcnemar <- function(rows) {
  combn(models, 2, function(pair) {
    right <- lapply(pair, function(model) (model == actual)[rows])
    binom.test(sum(right[[1]] & !right[[2]]), sum(right[[1]] != right[[2]]))$p.value
  })
}
pValues <- mcnemar(TRUE)
wilson <- function(model) as.vector(prop.test(sum(model == actual), 160, correct = FALSE)$conf.int)
shares <- function(model, margin) unname(diag(prop.table(table(actual, model), margin)))
withGaps <- c(0.04, NA, 0.01, 0.04, 0.6, 0.7)

jsonlite::write_json(list(
  areas = list(areas(30, 30, 0.5, 3), areas(30, 170, -0.5, 0), areas(200, 200, 2.5, 1)),
  labels = list(
    actual = actual, models = models, group = group,
    pValues = pValues, adjusted = p.adjust(pValues, "holm"),
    adjustedInGroups = p.adjust(c(mcnemar(group == 0), mcnemar(group == 1)), "holm"),
    intervals = lapply(models, wilson),
    precision = lapply(models, shares, 2), recall = lapply(models, shares, 1)
  ),
  holm = list(given = withGaps, adjusted = p.adjust(withGaps, "holm"))
), "tests/fixtures/metrics/comparisons.json", digits = NA, auto_unbox = TRUE, na = "null")
