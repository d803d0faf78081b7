// One test file for all of these, so that TensorFlow.js is loaded and warmed up only once.
import "./classifier_cases.ts";
import "./cross_validate_cases.ts";
import "./own_model_cases.ts";
import "./pytorch_cases.ts";
import "./save_cases.ts";
import "./softmax_cases.ts";
import "./tanh_cases.ts";
import "./train_cases.ts";
