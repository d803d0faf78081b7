// The packages that a lesson's page and its kernel both use. The site has them once, in this script.
import * as acorn from "acorn";
import { analyze } from "eslint-scope";
import { transform } from "sucrase";

const confusionPackages = { acorn, "eslint-scope": { analyze }, sucrase: { transform } };
Object.assign(self, { confusionPackages });
