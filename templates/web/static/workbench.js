// Saves a case as it is edited. The server builds every page; this only sends the form and shows the answer.

import { morph } from "./morph.js";
import { preview } from "./preview.js";

const PAUSE = 350;
const LOOK_AGAIN = 2000;
const form = document.getElementById("case");
const typedIn = new Set();
let queue = Promise.resolve();
let waiting = 0;
let pressed;
let timer;

function tell(status) {
  document.getElementById("status").textContent = status;
}

/** One exchange at a time, since each must start from the revision that the last one left. */
function inTurn(work) {
  waiting += 1;
  document.body.classList.add("busy");
  queue = queue
    .then(work)
    .catch(() => {
      form.toggleAttribute("data-unsaved", true);
      tell("Not saved: the workbench does not answer. Is it still running?");
    })
    .finally(() => document.body.classList.toggle("busy", --waiting > 0));
  return queue;
}

async function show(response) {
  if (response.redirected) return leave(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("case");
  if (!fresh) {
    form.toggleAttribute("data-unsaved", true);
    return tell(`Not saved: ${(page.querySelector(".problem, h1") ?? page.body).textContent}`);
  }
  const focused = document.activeElement.id;
  morph(form, fresh, typedIn);
  if (document.activeElement === document.body) document.getElementById(focused)?.focus();
  if (!response.ok) form.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  document.title = page.title;
  await preview(form.dataset.document);
}

function send(button) {
  clearTimeout(timer);
  const action = button?.name ? button.value : "";
  return inTurn(async () => {
    const body = new FormData(form);
    if (action) body.set("do", action);
    typedIn.clear();
    tell("Saving…");
    await show(await fetch(form.getAttribute("action"), { method: "POST", body }));
  });
}

function leave(address) {
  typedIn.clear();
  form.removeAttribute("data-unsaved");
  location.assign(address);
}

const hasUnsaved = () => typedIn.size > 0 || form.hasAttribute("data-unsaved");

/** Follows edits made in another program, for as long as nothing typed here would be lost. */
async function followDisk() {
  const isIdle = () => !waiting && !hasUnsaved() && !document.hidden;
  const now = isIdle() && (await fetch(form.dataset.versions).then((r) => r.json()).catch(() => null));
  if (now && now.version !== form.dataset.version && isIdle()) {
    await inTurn(async () => {
      const response = await fetch(location.href);
      if (!typedIn.size && response.ok) await show(response);
    });
  }
  setTimeout(followDisk, LOOK_AGAIN);
}

async function copy(button) {
  await navigator.clipboard.writeText(button.parentNode.querySelector(".quote").textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function upload(input) {
  const most = Number(document.body.dataset.mostUploaded);
  input.setCustomValidity(input.files[0]?.size > most ? `A file may be up to ${most / 1e6} MB.` : "");
  if (input.files.length && input.reportValidity()) {
    input.parentNode.querySelector(".title").textContent = `Reading ${input.files[0].name}…`;
    input.form.requestSubmit();
  }
}

document.addEventListener("change", ({ target }) => target.type === "file" && upload(target));
// A file may be dropped anywhere on a page that takes one.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const input = document.querySelector(".drop input");
    if (!input || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    input.parentNode.classList.toggle("over", type === "dragover");
    if (type !== "drop") return;
    input.files = event.dataTransfer.files;
    upload(input);
  });
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return;
    typedIn.add(target);
    clearTimeout(timer);
    timer = setTimeout(send, target.matches("select") ? 0 : PAUSE);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A double click on "Remove" would take the next item too.
    if (pressed === event.submitter) return;
    await send((pressed = event.submitter));
    pressed = undefined;
  });
  form.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (event.target.matches(".copy")) return copy(event.target);
    if (link?.hasAttribute("data-discard")) return leave(link.href);
    if (!link || !(waiting || typedIn.size)) return;
    event.preventDefault();
    await (typedIn.size ? send() : queue);
    if (!hasUnsaved()) location.assign(link.href);
  });
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
  inTurn(() => preview(form.dataset.document));
  followDisk();
}
