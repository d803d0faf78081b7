// The packages that a lesson's page and its kernel both use. The site has them once, in this script.
import * as acorn from "acorn";
import { transform } from "sucrase";

Object.assign(self, { confusionPackages: { acorn, sucrase: { transform } } });
