import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// These were written without ESLint. Every other script is checked.
const UNCHECKED = [
  "static/corrections/{collection,permanence,samples,store}.js",
  "static/{dom,notice,server}.js",
  "static/draw/{answer,boxes,correcting,curl,digit-network,examples,heatmap,history,ink,inside,line-network,main,memory,pad,pen,reader,reading,shortcuts}.js",
  "static/lab/{chart,events,form,main,runs,settings,text,trial}.js",
  "static/learn/{diagram,lesson,main,progress,regions,stages,working}.js",
  "static/pictures/{choosing,cutting,geometry,pages}.js",
  "static/review/clipboard.js",
];

export default defineConfig([
  globalIgnores([".venv*", "build", "**/vendor", ...UNCHECKED]),
  { extends: [js.configs.recommended], languageOptions: { globals: globals.browser } },
]);
