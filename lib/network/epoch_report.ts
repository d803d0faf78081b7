// Apart from train.ts, so that the progress bar's types need no TensorFlow.js.

/** What `onEpoch` is told after each pass over the samples. */
export interface EpochReport {
  /** The epoch that has just ended, counted from 0. */
  epoch: number;
  /** How many epochs there will be. */
  epochs: number;
  /** The sum of the mean losses of this epoch's batches. */
  loss: number;
}
