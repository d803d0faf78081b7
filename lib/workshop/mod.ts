/**
 * Exercises, quizzes, explorers and pictures for the lessons. `check`, `practice` and `quiz` also
 * take definitions of your own.
 *
 * @module
 */
export { check, exercise, practice, practiceWithoutSolution, TODO } from "./check.ts";
export { kindly, needed, startLesson } from "./current.ts";
export { csvDownload, findFile, saveText } from "./files.ts";
export type { Draws, Random } from "./grading/draws.ts";
export type { Choice, Definition, FunctionExercise, Mistake } from "./grading/exercise.ts";
export type { Question, Quiz, Value, ValueExercise } from "./grading/exercise.ts";
export { lessonSettings } from "./lessons.ts";
export { flowDiagram, maskPictures, type Masks } from "./pictures.ts";
export { dotPlot, intervalPlot, linePlot } from "./plots.ts";
export type { Draw, Practice } from "./practice.ts";
export { quiz } from "./quiz.ts";
export { joinRoom } from "./room/join_room.ts";
export { beside, say, withProgress } from "./views.ts";

export type { AveragesInput } from "./explorers/averages.ts";
export type { CalibrationInput } from "./explorers/calibration.ts";
export type { GroupsInput } from "./explorers/groups.ts";
export type { ScreeningInput } from "./explorers/screening.ts";
export type { ThresholdInput } from "./explorers/threshold.ts";
export { averagesExplorer, calibrationExplorer } from "./explorers/views.ts";
export { groupsExplorer, screeningExplorer, thresholdExplorer } from "./explorers/views.ts";

export { checkSetup } from "./lessons/00_start.ts";
export { type Payments, payments } from "./lessons/03_thresholds.ts";
export { disc } from "./lessons/05_shapes.ts";
