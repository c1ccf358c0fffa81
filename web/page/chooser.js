// The form that makes the choice.

/** @import { Choice } from "./choice.js" */

import { describe, isRated, levels } from "./choice.js";
import { byId, capital, make } from "./dom.js";

const LARGEST_VARIANT = 9;

const form = byId("choice", HTMLFormElement);
const seed = byId("seed", HTMLInputElement);

/**
 * @param {string} type
 * @param {string} name
 * @param {string} value
 */
function chip(type, name, value) {
  const text = value === "xv" ? "XV" : capital(value || "any");
  return make("label", {}, make("input", { type, name, value }), make("span", {}, text));
}

/** @param {Choice} choice */
const offers = (choice, /** @type {string} */ tier) => tier === "" || isRated(choice) || levels(choice).includes(tier);

/** @returns {Choice} */
function read() {
  const data = new FormData(form);
  const [size, difficulty] = ["size", "difficulty"].map((name) => String(data.get(name) ?? ""));
  const rules = Number(size) > LARGEST_VARIANT ? "" : data.getAll("rules").join(",");
  const choice = { size, rules, difficulty, seed: seed.value.trim(), row: "0", puzzle: "" };
  return offers(choice, difficulty) ? choice : { ...choice, difficulty: "" };
}

/** @param {{ rules: string[], tiers: string[] }} choices */
export function offer({ rules, tiers }) {
  byId("difficulties").replaceChildren(...["", ...tiers].map((tier) => chip("radio", "difficulty", tier)));
  byId("rule-chips").replaceChildren(...rules.map((rule) => chip("checkbox", "rules", rule)));
}

/** @param {Choice} choice */
export function show(choice) {
  for (const input of form.querySelectorAll("input")) {
    input.checked = Reflect.get(choice, input.name).split(",").includes(input.value);
    input.disabled = input.name === "difficulty" && !offers(choice, input.value);
  }
  seed.value = choice.seed;
  byId("variants", HTMLFieldSetElement).disabled = Number(choice.size) > LARGEST_VARIANT;
  byId("chosen").textContent = `${describe(choice)}, seed ${choice.seed}`;
}

/** @param {(choice: Choice) => void} choose */
export function listen(choose) {
  form.addEventListener("change", () => choose(read()));
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("shuffle").addEventListener("click", () => {
    seed.value = String(Math.floor(Math.random() * 1e6));
    choose(read());
  });
  // On a small screen it is folded, so that the board comes first.
  const wide = matchMedia("(min-width: 1100px)");
  const fold = () => (byId("chooser", HTMLDetailsElement).open = wide.matches);
  wide.addEventListener("change", fold);
  fold();
}
