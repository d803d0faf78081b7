/**
 * Exercises, quizzes, explorers and pictures for the lessons. `check` and `quiz` also take
 * definitions of your own. What this entry exports stays, so that a copy of a lesson keeps running.
 *
 * @module
 */
export { check, exercise, TODO } from "./check.ts";
export type {
  Definition,
  FunctionExercise,
  Mistake,
  Random,
  Value,
  ValueExercise,
} from "./grading/exercise.ts";
export type { Choice, Question, Quiz } from "./grading/question.ts";
export { lessonSettings } from "./lesson_settings.ts";
export { quiz } from "./quiz.ts";
export { joinRoom } from "./room/join_room.ts";

export { beside } from "./shared/beside.ts";
export { intervalPlot } from "./shared/interval_plot.ts";
export { kindly, needed, startLesson } from "./current.ts";
export { csvDownload, findFile, saveText } from "./files.ts";
export { say } from "./shared/say.ts";
export { withProgress } from "./shared/with_progress.ts";

export { checkSetup } from "./00_start/check_setup.ts";
export { flowDiagram } from "./01_binary/flow_diagram.ts";
export { averagesExplorer } from "./02_averages/explorer.ts";
export type { AveragesInput } from "./02_averages/panel.ts";
export { thresholdExplorer } from "./03_thresholds/explorer.ts";
export { linePlot } from "./03_thresholds/line_plot.ts";
export type { ThresholdInput } from "./03_thresholds/panel.ts";
export { type Payments, payments } from "./03_thresholds/payments.ts";
export { dotPlot } from "./04_uncertainty/dot_plot.ts";
export { disc } from "./05_shapes/disc.ts";
export { maskPictures, type Masks } from "./05_shapes/mask_pictures.ts";
export { calibrationExplorer } from "./08_calibration/explorer.ts";
export type { CalibrationInput } from "./08_calibration/panel.ts";
export { groupsExplorer } from "./09_groups/explorer.ts";
export type { GroupsInput } from "./09_groups/panel.ts";
