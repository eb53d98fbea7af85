// Shows the page that the address names.

import { el, fill } from "./dom.js";
import { evaluate } from "./evaluate.js";
import { follow } from "./follow.js";
import { play } from "./play.js";
import { practise } from "./practise.js";
import { review } from "./review.js";
import { settingsPage } from "./settings.js";
import { preferences, say, vocabulary } from "./store.js";
import { thresholds } from "./thresholds.js";

const TABS = { evaluate, play, practise, review, thresholds, settings: settingsPage };
const BETWEEN_LOOKS = 1500; // milliseconds
let leaving = new AbortController();

const get = async (route) => (await fetch(`api/${route}`)).json();

function showPage() {
  const [name, query] = location.hash.slice(1).split("?");
  const tab = Object.hasOwn(TABS, name) ? name : "evaluate";
  leaving.abort();
  leaving = new AbortController();
  document.title = `${say(tab)} · tarot-sim`;
  const nav = document.querySelector("nav");
  nav.setAttribute("aria-label", say("pages"));
  fill(nav, Object.keys(TABS).map((other) => el("a", { href: `#${other}`, "aria-current": other === tab && "page" }, say(other))));
  // A new element, so that a late answer for the last page lands on nothing.
  const main = el("main", { tabindex: -1 });
  document.querySelector("main").replaceWith(main);
  (name === "donne" ? follow : TABS[tab])(main, new URLSearchParams(query), leaving.signal);
  return main;
}

async function tellOfTheCompile(looks = 0) {
  const { ready } = await get("status");
  document.querySelector("#notice").textContent = ready || looks === 0 ? "" : say("compiling");
  if (!ready) setTimeout(() => tellOfTheCompile(looks + 1), BETWEEN_LOOKS);
}

document.documentElement.lang = preferences().lang;
Object.assign(vocabulary, await get(`vocabulary?lang=${preferences().lang}`));
addEventListener("hashchange", () => showPage().focus());
showPage();
tellOfTheCompile();
