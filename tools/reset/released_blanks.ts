/** `gistOf` exercises as a release handed them out. Such a cell holds no answer, whatever changes. */
export const RELEASED_BLANKS: string[] = [
  "9967b0608ed9", // warm-up
  "0e2dd8d7f50e", // false negatives
  "1f2dd9b6cad5", // precision
  "3bcd2ede1a6e", // f1
  "0b90a424ab19", // other positive
  "19795fd5cada", // micro precision
  "f1e4a3d31b09", // weighted precision
  "06286ee0d7ee", // macro F1
  "eb751f8e1195", // apply a threshold
  "67e7ddc4b645", // ROC AUC
  "2d7f352ad998", // cost
  "7169b621434c", // baseline
  "af4d9a8c284f", // test set size
  "e38945afa8e3", // only B
  "de2657be761d", // IoU
  "03a463feba0f", // pooled IoU
  "4a180dd2439a", // exact match
  "bc8c36784fd9", // scale
  "3f27c6490f9d", // accuracy of a group
  "dc9806808183", // read the axes
  "77323ff80e71", // true negatives of a class
  "86ddb9a5a70f", // worst cell
  "2027cb46fe3c", // when to stop
  "b121f574f81b", // ECE
  "07343f130718", // Brier score
  "bc773749cb4e", // accuracy when sure
  "d5e7ceb1bb47", // false positive rate
  "7588cdf86cce", // precision from rates
  "7cab57a69656", // gap
];
