# Writes the expected values of tests/metrics/diagnostics_test.ts, from epiR and pROC.
#
#   Rscript tools/dev/make_diagnostics_fixture.R > tests/fixtures/metrics/diagnostics.jsonl
line <- function(...) cat(jsonlite::toJSON(list(...), auto_unbox = TRUE, digits = NA), "\n", sep = "")
statistics <- c(
  sensitivity = "se", specificity = "sp", ppv = "pv.pos", npv = "pv.neg",
  positiveLikelihoodRatio = "lr.pos", negativeLikelihoodRatio = "lr.neg"
)

# Each table is tp, fp, fn, tn.
for (cells in list(c(45, 248, 5, 4702), c(5, 1, 45, 4949), c(670, 202, 74, 640), c(3, 2, 1, 4))) {
  for (level in c(0.95, 0.9)) {
    found <- epiR::epi.tests(cells, method = "wilson", conf.level = level)$detail
    ends <- lapply(statistics, function(name) unlist(found[found$statistic == name, 2:4], use.names = FALSE))
    line(counts = list(cells[c(4, 2)], cells[c(3, 1)]), level = level, expected = ends)
  }
}

# Scores that the test can make too. There are ties, and more steps than a thinned curve keeps.
for (every in c(2, 10)) {
  i <- 0:19999
  actual <- as.integer(i %% every == 0)
  scores <- (i * 7919) %% 5003 + 2000 * actual
  curve <- pROC::roc(actual, scores, levels = 0:1, direction = "<")
  line(every = every, rocAuc = as.numeric(pROC::ci.auc(curve, method = "delong")))
}
