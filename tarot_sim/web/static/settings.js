// The language, the other players, their names and the rules.

import { Errand } from "./api.js";
import { button, el, field, fill, fold, redraw, row, select, tick } from "./dom.js";
import { changeSettings, say, settings, vocabulary } from "./store.js";

const ROUNDINGS = [1, 5, 10];
const MOST_PLAYERS = 5;

export function settingsPage(main, _query, signal) {
  const errand = new Errand(signal);
  const form = el("div");
  fill(main, el("h1", {}, say("settings")), form, errand.element);

  // The server judges the rules and the names before they are kept.
  async function change(changes, redraws = false) {
    if (await errand.ask("preferences", { preferences: changes })) {
      changeSettings(changes);
      errand.note.textContent = say("saved");
      if (redraws) draw();
    }
  }

  function rulesNow() {
    const { rules } = settings();
    return { ...vocabulary.usual_rules, ...(typeof rules === "string" ? { base: rules } : rules) };
  }

  function number(label, value, changed) {
    const input = el("input", { type: "number", value, min: 0, onchange: () => changed(input.value === "" ? "" : Number(input.value)) });
    return field(label, input);
  }

  function ownRules() {
    const rules = rulesNow();
    const set = (changes) => change({ rules: { ...rulesNow(), ...changes } });
    const group = (rule, nameOf) => el("fieldset", {}, el("legend", {}, say(rule)), row(Object.entries(rules[rule]).map(([key, value]) =>
      number(nameOf(key), value, (changed) => set({ [rule]: { ...rulesNow()[rule], [key]: changed } })))));
    return fold(say("ownRules"),
      group("multipliers", (key) => vocabulary.bids.find((bid) => bid.value === key).label),
      group("poignees", say),
      row(
        number(say("base_points"), rules.base_points, (base_points) => set({ base_points })),
        select(say("round_to"), ROUNDINGS.map((value) => ({ value, label: value })), rules.round_to, (value) => set({ round_to: Number(value) }))),
      ["prise", "free_first_lead"].map((rule) => tick(say(rule), rules[rule], (value) => set({ [rule]: value }))),
      row(button(say("usualRules"), () => change({ rules: rulesNow().base }, true))));
  }

  function names() {
    const inputs = Array.from({ length: MOST_PLAYERS }, (_, place) => el("input", {
      type: "text",
      maxlength: 24,
      value: settings().names[place],
      autocomplete: "off",
      onchange: () => change({ names: inputs.map((input) => input.value.trim()) }),
    }));
    const fields = inputs.map((input, place) => field(place ? say("neighbour", { count: place + 1 }) : say("you"), input));
    return el("fieldset", {}, el("legend", {}, say("names")), row(fields));
  }

  function draw() {
    const languages = [{ value: "", label: say("browserLanguage") }, { value: "fr", label: "Français" }, { value: "en", label: "English" }];
    const ruleSets = ["fft", "bfmania"].map((value) => ({ value, label: say(value) }));
    redraw(form,
      row(select(say("language"), languages, settings().lang, (lang) => { changeSettings({ lang }); location.reload(); })),
      row(select(say("level"), vocabulary.levels, settings().level, (level) => change({ level }))),
      names(),
      row(select(say("rules"), ruleSets, rulesNow().base, (base) => change({ rules: { ...rulesNow(), base } }))),
      ownRules());
  }

  draw();
}
