// Searching, saving a switch without leaving one's place, and keeping the banners current.
// Everything else is plain forms, which work without a script.
"use strict";

const POLL_MILLISECONDS = 15000;
const byId = (id) => document.getElementById(id);

async function fetchPage(address, options) {
  const reply = await fetch(address, options);
  return [reply, new DOMParser().parseFromString(await reply.text(), "text/html")];
}

function renew(page, selector) {
  for (const fresh of page.querySelectorAll(selector)) {
    const shown = byId(fresh.id);
    fresh.hidden = Boolean(shown?.hidden);
    if (shown && !shown.isEqualNode(fresh)) shown.replaceWith(fresh.cloneNode(true));
  }
}

// A refusal stays until it is closed. Only the news of a save gives way to the next notice.
function notify(notices) {
  for (const shown of [...byId("notices").children]) {
    const isRepeated = notices.some((notice) => notice.textContent === shown.dataset.text);
    if (isRepeated || shown.matches(".passing")) shown.remove();
  }
  for (const notice of notices) {
    notice.dataset.text = notice.textContent;
    const close = Object.assign(document.createElement("button"), { textContent: "×", ariaLabel: "Close" });
    close.addEventListener("click", () => notice.remove());
    const text = document.createElement("span");
    text.append(...notice.childNodes);
    notice.append(text, close);
    byId("notices").append(notice);
  }
}

function complain(text) {
  notify([Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent: text })]);
}

// The second click of a double click would undo a switch, or be refused as out of date.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (isLeaving) event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 10000); // The visitor may have stopped the loading.
});

function setUpSwitches(form, search, state, dialog) {
  let found = null;
  let saving = Promise.resolve();
  const underWay = new Set();

  function filter() {
    for (const row of form.querySelectorAll(".tool")) {
      const isFound = !found || found.has(row.id.slice("tool-".length));
      row.hidden = !(isFound && (!state.value || row.classList.contains(state.value)));
    }
    for (const group of form.querySelectorAll(".category, .vendor")) {
      group.hidden = !group.querySelector(".tool:not([hidden])");
    }
    const shown = form.querySelectorAll(".tool:not([hidden])").length;
    byId("nothing").hidden = shown > 0;
    byId("shown").textContent = found || state.value ? `${shown} shown` : "";
  }

  // The server searches, so that a selector means here what it means in the policy.
  async function find(text) {
    if (text !== search.value) return;
    try {
      const address = `/admin/tools.json?${new URLSearchParams({ q: text })}`;
      const names = text.trim() ? new Set(await (await fetch(address)).json()) : null;
      if (text === search.value) found = names;
      filter();
    } catch {
      complain("The search failed. Reload the page.");
    }
  }

  // Resolves to the form that confirms, or to null.
  function ask(question) {
    dialog.replaceChildren(question);
    dialog.showModal();
    return new Promise((resolve) => {
      question.addEventListener("submit", (event) => {
        event.preventDefault();
        resolve(new FormData(question, event.submitter));
        dialog.close();
      });
      byId("cancel").addEventListener("click", (event) => {
        event.preventDefault();
        dialog.close();
      });
      dialog.addEventListener("close", () => resolve(null), { once: true });
    });
  }

  async function save(fields) {
    const [reply, page] = await fetchPage(form.action, { method: "POST", body: new URLSearchParams(fields) });
    if (page.querySelector(".sign-in")) return location.reload();
    if (page.getElementById("question")) {
      const answer = await ask(page.getElementById("question"));
      return answer && save(answer);
    }
    // After a refusal the page keeps its old revision, so one that is out of date can save nothing.
    if (reply.ok) {
      const focused = document.activeElement.closest(".tool")?.id;
      const revision = page.querySelector("[name=revision]").value;
      for (const field of document.querySelectorAll("[name=revision]")) field.value = revision;
      renew(page, "[data-live]");
      byId(focused)?.querySelector("button").focus({ preventScroll: true });
    }
    notify([...page.getElementById("notices").children]);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const change = event.submitter.value;
    if (underWay.has(change)) return;
    underWay.add(change);
    // One at a time, since each save must name the revision that the last one made.
    saving = saving
      .then(() => save([...new FormData(form), ["do", change]]))
      .catch(() => complain("The server did not confirm that change. Reload to see what holds."))
      .finally(() => underWay.delete(change));
  });
  search.addEventListener("input", () => setTimeout(find, 120, search.value));
  state.addEventListener("change", filter);
}

// New requests are announced and not inserted, so that no button moves under a finger.
function setUpPolling() {
  const seen = byId("waiting").dataset.ids.split(" ");
  const title = document.title.replace(/^\(\d+\) /, "");
  async function poll() {
    const here = document.querySelector("[name=back]")?.value ?? "";
    const [, page] = await fetchPage(`/admin/status?${new URLSearchParams({ here })}`);
    if (!page.getElementById("waiting")) throw new Error("signed out");
    renew(page, "[data-polled]");
    const ids = byId("waiting").dataset.ids.split(" ").filter(Boolean);
    document.title = ids.length ? `(${ids.length}) ${title}` : title;
    if (byId("arrived")) byId("arrived").hidden = ids.every((id) => seen.includes(id));
  }
  const lost = "This page is no longer kept up to date: the server is away, or you are signed out. Reload it.";
  const pollOrComplain = () =>
    poll().then(
      () => [...byId("notices").children].find((notice) => notice.dataset.text === lost)?.remove(),
      () => complain(lost),
    );
  setInterval(pollOrComplain, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden || pollOrComplain());
}

if (byId("notices")) {
  notify([...byId("notices").children]);
  setUpPolling();
}
if (byId("switches")) setUpSwitches(byId("switches"), byId("search"), byId("state"), byId("dialog"));
// A reload must not post the form again, and so issue a second token.
if (byId("issued")) history.replaceState(null, "", byId("issued").dataset.address);
