// What the browser keeps, and what the server has told it once.

const unsaved = new Map(); // where the browser refuses to store anything

export function recall(key, otherwise) {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(`tarot-sim.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`tarot-sim.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

export function settings() {
  return { lang: "", rules: "fft", level: "people", names: [], tutor: true, players: 4, ...recall("settings", {}) };
}

export function changeSettings(changes) {
  keep("settings", { ...settings(), ...changes });
}

export function preferences() {
  const { lang, rules, level, names } = settings();
  const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "fr" || code === "en");
  return { lang: lang || spoken || "fr", rules, level, names };
}

export const vocabulary = {};

export function say(key, values = {}) {
  return vocabulary.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function tableSizes() {
  return Object.keys(vocabulary.hand_sizes).map((players) => ({ value: players, label: players }));
}

export function seatsAt(players) {
  return Array.from({ length: players }, (_, seat) => ({ value: seat + 1, label: say(`seat${seat + 1}`) }));
}

export function addressOf(page, values = {}) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return `#${page}${query && "?"}${query}`;
}
