import { valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, wholeNumberFrom } from "../settings.ts";

// deno-fmt-ignore
const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "a first guess", solution: 27, tolerance: 7,
    mistakes: {
      "That is how many of 100 ill people get a positive result. Many people guess this. The question starts from the positive results, and the answer is much lower.": 90,
      "That is how many of 100 healthy people get a negative result. The question is about the positive results, and the answer is much lower.": 95,
      "That is how many of 100 people are ill before any test. A positive result makes the illness more likely.": 2,
    },
    hint: "Most people guess far too high. Give a number of people from 0 to 100, or read on to see why.",
    lesson: "It is about 27. Most people with a positive result are healthy.",
  }),
  valueExercise({
    name: "positive predictive value", solution: 40 / 135,
    mistakes: {
      "That is the sensitivity, a share of the ill people. Divide by all people with a positive result.": 0.8,
      "That divides by the false positives alone. Divide by all positive results, true and false.": 40 / 95,
      "That is the share of the positive results that are wrong. Count the true positives instead.": 95 / 135,
      "That would be right if half of the people were ill. Here only 50 of 1,000 are ill.": 8 / 9,
      "That counts 10% of all people as false positives. Only the 950 healthy people can be false positives.": 40 / 140,
    },
    hint: "Count the true positives and the false positives first.",
    lesson: "Of 135 people with a positive result, 40 are ill.",
  }),
  valueExercise({
    name: "odds after a test", solution: 6 / 15,
    mistakes: {
      "Those are the odds after the test, 6 to 9. For the probability, divide 6 by 6 + 9.": 6 / 9,
      "That multiplies the probability by the likelihood ratio. Multiply the odds, 1 to 9, instead.": 0.6,
      "That is the probability before the test. Use the likelihood ratio too.": 0.1,
      "That starts from odds of 1 to 10. One ill person in 10 means 1 ill to 9 healthy.": 6 / 16,
    },
    hint: "Write the odds as ill to healthy, and multiply the first number by 6.",
    lesson: "Odds of 1 to 9 become 6 to 9, and 6 of 15 is 40%.",
  }),
  valueExercise({
    name: "true pass rate", solution: 0.5,
    mistakes: {
      "That is the pass rate that the judge reports. It includes bad answers that passed.": 0.6,
      "That removes the false passes, but the last step is missing. Divide by 90% − 30%.": 0.3,
      "That multiplies the pass rate by the sensitivity. Subtract the false positive rate first, and then divide.": 0.54,
      "That divides by the sensitivity alone. Divide by the sensitivity minus the false positive rate.": 1 / 3,
    },
    hint: "The false positive rate is 100% − 70%.",
    lesson: "Check it with 100 answers: 45 of the 50 good ones pass, and 15 of the 50 bad ones. That makes 60.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "read a test's table", covers: [1], form: "share",
  draw({ integer }) {
    const [tp, fn, fp, tn] = [integer(20, 60), integer(5, 25), integer(30, 150), integer(200, 400)];
    return {
      story: "A clinic compares a quick test with the true diagnosis.",
      table: [["people", "positive result", "negative result"], ["ill", tp, fn], ["healthy", fp, tn]],
      question: "What is the specificity of the test?",
      solution: tn / (tn + fp),
      mistakes: {
        "That is the sensitivity, a share of the ill people. Use the row of the healthy people.": tp / (tp + fn),
        "That is the negative predictive value. Divide by all healthy people, not by all negative results.": tn / (tn + fn),
        "That is the false positive rate. Count the healthy people with a negative result.": fp / (tn + fp),
      },
      working: `${fp} + ${tn} = ${fp + tn} people are healthy, and ${tn} of them have a negative result. Divide ${tn} by ${fp + tn}.`,
    };
  },
}, {
  name: "from a study to a clinic", covers: [2], form: "share",
  draw({ integer }) {
    const [found, alarms, percent] = [integer(70, 95), integer(4, 20), integer(2, 15)];
    const [tp, fp] = [percent * found / 10, (100 - percent) * alarms / 10];
    return {
      story: `In a study of 100 ill people, a test is positive for ${found}. Of 100 healthy people, it is
        positive for ${alarms}. In your clinic, ${percent}% of the people who take this test are ill.`,
      question: "What is the positive predictive value in your clinic?",
      solution: tp / (tp + fp),
      mistakes: {
        "That is the value in the study, where half of the people are ill. Use the prevalence in your clinic.": found / (found + alarms),
        "That is the sensitivity, a share of the ill people. Divide the true positives by all positive results.": found / 100,
        "That is the share of the positive results that are wrong. Count the true positives instead.": fp / (tp + fp),
      },
      working: `Of 1000 people in your clinic, ${10 * percent} are ill. True positives: ${found}% of ${10 * percent} is ${tp}.
        False positives: ${alarms}% of ${1000 - 10 * percent} is ${fp}. Divide the true positives by the sum of both.`,
    };
  },
}, {
  name: "two positive results", covers: [3], form: "share",
  draw({ integer }) {
    const [ill, first, second] = [integer(1, 8), integer(3, 9), integer(3, 9)];
    const after = (ratio: number): number => ill * ratio / (ill * ratio + 100 - ill);
    return {
      story: `Before any test, a patient has a probability of ${ill}% of being ill. Two independent tests
        are both positive. Their positive likelihood ratios are ${first} and ${second}.`,
      question: "What is the probability now that the patient is ill?",
      solution: after(first * second),
      mistakes: {
        "That uses the first test alone. Multiply the odds by the second likelihood ratio too.": after(first),
        "That adds the two likelihood ratios. Multiply the odds by one, and then by the other.": after(first + second),
        "Those are the odds after both tests. Divide the ill by the ill and the healthy together.": ill * first * second / (100 - ill),
      },
      working: `The odds are ${ill} to ${100 - ill} before the tests. ${ill} × ${first} × ${second} = ${ill * first * second}, so they
        are now ${ill * first * second} to ${100 - ill}. Divide the first number by the sum of both.`,
    };
  },
}, {
  name: "correct a judge", covers: [4], form: "share",
  draw({ integer }) {
    const [sensitivity, falsePasses, good] = [5 * integer(16, 19), 5 * integer(3, 8), 20 * integer(10, 45)];
    const passed = (good * sensitivity + (1000 - good) * falsePasses) / 100;
    return {
      story: `A language model judges answers, and "pass" is its positive result. Its sensitivity is ${sensitivity}%,
        and its specificity is ${100 - falsePasses}%. Of 1000 new answers, it passes ${passed}.`,
      question: "What share of the new answers is really good?",
      solution: good / 1000,
      mistakes: {
        "That is the pass rate that the judge reports. Correct it for the judge's mistakes.": passed / 1000,
        "That subtracts the false positive rate, but does not divide. Divide by the sensitivity minus the false positive rate.": (passed / 10 - falsePasses) / 100,
      },
      working: `The pass rate is ${passed / 10}%, and the false positive rate is ${falsePasses}%.
        Divide ${passed / 10} − ${falsePasses} by ${sensitivity} − ${falsePasses}.`,
    };
  },
}];

// deno-fmt-ignore
const quiz: Lesson["quiz"] = {
  "A test for a rare illness has an accuracy of 99%. What does that tell you?": {
    "A positive result is right 99 times in 100.": "That is the positive predictive value, which can be far lower.",
    "The test finds 99 of 100 ill people.": "That is the sensitivity. A test with this accuracy may find nobody.",
    "✓ Very little, without the sensitivity and the specificity.": 'If 1% of people are ill, the answer "healthy" for everyone also has an accuracy of 99%.',
  },
  "You remove healthy people from a test set at random, until half of it is ill. Which figure rises?": {
    "✓ The positive predictive value.": "Most false positives were removed, and all true positives stayed. The test is no better.",
    "The sensitivity.": "It counts only the ill people, and they are all still there.",
    "The specificity.": "The healthy people who stay get a negative result about as often as before.",
  },
  "A patient repeats the same test, and it is positive again. When may you multiply by the likelihood ratio again?": {
    "Always, since it is a new result.": "If something in the patient's blood caused a false positive, it will cause the next one too.",
    "✓ Only if the two results have independent errors.": "That is why a second test often uses a different method.",
    "Never, since a second result adds nothing.": "It adds much if the first error was only chance.",
  },
};

export const lesson: Lesson = {
  name: "screening",
  notebook: "10_should_you_believe_a_positive_test.ipynb",
  settings: {
    prevalencePercent: numberFrom(0.1, 50, 2),
    sensitivityPercent: wholeNumberFrom(10, 99, 90),
    specificityPercent: wholeNumberFrom(10, 99, 95),
    judgePassPercent: wholeNumberFrom(0, 100, 73),
  },
  exercises,
  practice,
  quiz,
};
