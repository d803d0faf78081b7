# Writes what pROC's coords() gives for some made-up scores. Needs pROC and jsonlite.
# Rscript tools/dev/make_threshold_fixture.R > tests/fixtures/metrics/thresholds.jsonl
suppressMessages(library(pROC))
set.seed(1)
for (case in 1:16) {
  actual <- c(0, 1, rbinom(sample(c(15, 40, 230), 1), 1, runif(1, 0.15, 0.6)))
  lower <- case %% 2 == 0
  scores <- round(50 + 10 * rnorm(length(actual), actual * if (lower) -1.2 else 1.2), case %% 3 - 1)
  curve <- roc(actual, scores, levels = 0:1, direction = if (lower) ">" else "<")
  # pROC cuts between two scores and lists all ties, so its counts are compared, not its thresholds.
  best <- function(...) coords(curve, "best", ret = c("tp", "fp"), transpose = FALSE, ...)
  all <- coords(curve, "all", ret = c("tp", "fp", "recall", "specificity", "precision"), transpose = FALSE)
  floor <- function(rate, sought) {
    met <- all[which(all[[rate]] >= 0.8), ]
    met[met[[sought]] == max(met[[sought]], -1), c("tp", "fp")]
  }
  rules <- list(
    "youden" = best(),
    "fp=1,fn=4" = best(best.weights = c(4, mean(actual))),
    "recall>=0.8" = floor("recall", "specificity"),
    "specificity>=0.8" = floor("specificity", "recall"),
    "precision>=0.8" = floor("precision", "recall")
  )
  input <- list(actual = actual, scores = scores, positive = 1, lowerIsPositive = lower)
  rules <- lapply(rules, function(rows) unname(as.matrix(rows)))
  cat(jsonlite::toJSON(list(input = input, rules = rules), auto_unbox = TRUE), "\n", sep = "")
}
