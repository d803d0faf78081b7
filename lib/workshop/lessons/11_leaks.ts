import { valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { seed, wholeNumberFrom } from "../settings.ts";

const hint = "Answer with 1, 2, 3 or 4.";

// deno-fmt-ignore
const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "leak in model A", solution: 3, hint,
    mistakes: {
      "Several recordings of a patient are useful data. Ask where one patient's recordings go later.": 1,
      "The voice can be measured for a new patient too. Ask whether the test patients are new.": 2,
      "The scaling uses only the training rows, which is correct. Look at how the test rows were chosen.": 4,
    },
    lesson: "Recordings of the same patient are in both the training set and the test set.",
  }),
  valueExercise({
    name: "leak in model B", solution: 4, hint,
    mistakes: {
      "The age is known when the patient arrives. Which feature is not known yet?": 1,
      "A fever is a sign of infection, but it is measured on arrival. A useful feature is not always a leak.": 2,
      "The pulse is measured on arrival, so the model may use it. Which feature is written down later?": 3,
    },
    lesson: "The bill is written at the end of the stay, when the doctors already know the answer.",
  }),
  valueExercise({
    name: "leak in model C", solution: 2, hint,
    mistakes: {
      "Measuring many genes is not a leak. Ask which step looks at the labels of the test people.": 1,
      "A random split is correct when each person has one row. But what happened before the split?": 3,
      "The network learns from the training people only. An earlier step used all the people.": 4,
    },
    lesson: "The genes were chosen with the labels of all people, including those in the test set.",
  }),
  valueExercise({
    name: "leak in model D", solution: 1, hint,
    mistakes: {
      "The sensors are read in the morning, before the prediction. Think about the days before and after a test day.": 2,
      "A label may be recorded later than the prediction. Only the features must be known in time.": 3,
      "Leaving out the date does no harm. But days that are close together still look alike.": 4,
    },
    lesson: "The model was trained on the days just before and just after most test days.",
  }),
  valueExercise({
    name: "score with wrong labels", solution: 0.74,
    mistakes: {
      "That counts only right answers with right labels. A wrong answer also agrees with a wrong label.": 0.72,
      "That is the score of a perfect model. This model makes mistakes too.": 0.8,
      "That is the accuracy against the truth. The test can only compare with the labels.": 0.9,
      "That subtracts both kinds of error in full. In some rows, the model and the label are both wrong, and they agree.": 0.7,
    },
    hint: "Count the rows where both are right, and the rows where both are wrong.",
    lesson: "The model is right 90% of the time, but this test cannot show it.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "new patients only", covers: [1, 2], form: "share",
  draw({ integer }) {
    const [seenRight, seenWrong, right, wrong] = [integer(150, 250), integer(2, 12), integer(25, 60), integer(12, 35)];
    return {
      story: `A model reads X-ray images. Its test images were chosen at random, so some are from patients who
        also have images in the training set. The model will be used for new patients.`,
      table: [["test images", "right", "wrong"], ["patient also in the training set", seenRight, seenWrong], ["all others", right, wrong]],
      question: "What is the best estimate of its accuracy in real use?",
      solution: right / (right + wrong),
      mistakes: {
        "That includes patients whom the model has already seen. Use only the other images.": (seenRight + right) / (seenRight + seenWrong + right + wrong),
        "That is the accuracy for patients whom the model has already seen. Use the other row.": seenRight / (seenRight + seenWrong),
      },
      working: `Only the second row is like real use. Divide ${right} by ${right} + ${wrong}.`,
    };
  },
}, {
  name: "known in time", covers: [1], form: "share",
  draw({ integer, list }) {
    const hours = list(4, (i) => 12 * i + integer(1, 8)), scores = list(4, (i) => (62 + 9 * i + integer(0, 6)) / 100);
    const last = integer(1, 2), deadline = hours[last + 1] - integer(1, 3);
    return {
      story: `A shop must predict whether a parcel will be late, ${deadline} hours after the order. Four models were
        tested on old orders. Each uses one more feature than the model above it.`,
      table: [["added feature", "known after hours", "accuracy"],
        ...["distance", "weight", "driver", "route"].map((name, i) => [name, hours[i], scores[i]])],
      question: "What is the best accuracy that the shop can expect in real use?",
      solution: scores[last],
      mistakes: {
        "That model uses a feature that is not known in time. Compare each feature's hour with the hour of the prediction.": scores[3],
        "That model has no leak, but a better one has none either. Use every feature that is known in time.": scores[last - 1],
      },
      working: `The feature that is known after ${hours[last]} hours is the last that comes in time. The next comes after
        ${hours[last + 1]} hours, which is too late.`,
    };
  },
}, {
  name: "the last training day", covers: [2], form: "count",
  draw({ integer }) {
    const [wait, start] = [integer(7, 60), 10 * integer(20, 50) + 1];
    return {
      story: `A model predicts whether a bill will be paid in time. The label of a bill is known ${wait} days after its
        date, in the evening. You test the model as if it had been trained on the morning of day ${start}.`,
      question: "What is the last day whose bills may be in the training set?",
      solution: start - 1 - wait,
      mistakes: {
        "The labels of that day's bills are not known yet. Subtract the days of waiting too.": start - 1,
        "Those labels arrive in the evening, after the training. Go back one more day.": start - wait,
      },
      working: `The last labels arrive on the evening of day ${start - 1}. They belong to bills from ${wait} days before that.`,
    };
  },
}, {
  name: "a test with wrong labels", covers: [3], form: "share",
  draw({ integer }) {
    const [model, labels] = [integer(70, 92) / 100, integer(72, 92) / 100];
    return {
      story: `A model sorts reviews into two classes, and its true accuracy is ${100 * model}%. In the test set,
        ${100 - 100 * labels}% of the labels are wrong, at random.`,
      question: "What accuracy do you expect the test to show?",
      solution: model * labels + (1 - model) * (1 - labels),
      mistakes: {
        "That counts only right answers with right labels. A wrong answer also agrees with a wrong label.": model * labels,
        "That is the score of a perfect model. This model makes mistakes too.": labels,
      },
      working: `Both are right in ${model} × ${labels} of the rows. Both are wrong in ${1 - model} × ${1 - labels} of the rows. Add the two.`,
    };
  },
}];

// deno-fmt-ignore
const quiz: Lesson["quiz"] = {
  "Ill patients are rare, so you want to copy their rows. When do you copy them?": {
    "Before the split, so that both sets get copies.": "Then the model is tested on copies of rows that it was trained on.",
    "✓ After the split, in the training set only.": "The test set then has only new rows, and the real share of ill patients.",
    "After the split, in both sets.": "No row leaks, but the test set has too many ill patients. Its precision is then too high.",
  },
  "You repair a leak, and the accuracy falls from 97% to 70%. Which do you report?": {
    "✓ 70%, because it is what you can expect in real use.": "The repair did not make the model less useful. It removed an error from the test.",
    "97%, because it was really measured.": "It was measured with help that the model will not have in real use.",
    "The average of the two.": "The higher score says nothing about real use, so it should not be part of the result.",
  },
  "A tenth of the test labels are wrong, at random. A model scores 99% on 5,000 rows. What do you conclude?": {
    "It is better than the people who made the labels.": "A better model would disagree with the wrong labels, and score about 90%.",
    "It was lucky.": "With 5,000 rows, chance moves the score by about one point, not by nine.",
    "✓ It probably has a leak.": "It agrees with random errors, so it has seen those labels in some way.",
  },
};

export const lesson: Lesson = {
  name: "leaks",
  notebook: "11_too_good_to_be_true.ipynb",
  settings: {
    seed: seed(1),
    recordingsPerPatient: wholeNumberFrom(1, 10, 6),
    genes: wholeNumberFrom(100, 5000, 2000),
    daysPerChange: wholeNumberFrom(1, 30, 20),
    wrongLabelPercent: wholeNumberFrom(0, 30, 10),
  },
  exercises,
  practice,
  quiz,
};
