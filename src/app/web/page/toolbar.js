// The buttons in the corner, and dropping a file on the page.

import { causeOf, element, notice } from "./panel.js";

const awakeMilliseconds = 2000;

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
  if (wanted === !!document.fullscreenElement || !document.fullscreenEnabled) return;
  // A browser refuses unless the player has just done something.
  (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/** @param {boolean} shown */
function showSaveChoices(shown) {
  element("save-choices").hidden = !shown;
  element("saves").ariaExpanded = String(shown);
}

/**
 * @param {import("./bridge.js").Send} send
 * @param {{ open(file: File): Promise<void>, stop(): void, downloadSaves(): void }} player
 */
export function setUpToolbar(send, player) {
  const chooser = /** @type {HTMLInputElement} */ (element("chosen-file"));
  const attempt = async (/** @type {() => unknown} */ action) => {
    try {
      await action();
    } catch (error) {
      notice(causeOf(error));
    }
  };
  const open = (/** @type {File | undefined} */ file) => file && attempt(() => player.open(file));
  const actions = {
    pause: () => send("pause"),
    "save-recording": () => send("recording"),
    "open-recording": () => chooser.click(),
    "download-saves": () => player.downloadSaves(),
    "restore-saves": () => chooser.click(),
    "full-screen": () => setFullScreen(!document.fullscreenElement),
    stop: () => player.stop(),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", () => {
      element(id).blur(); // Space is the game's again.
      showSaveChoices(false);
      attempt(action);
    });
  }
  element("saves").addEventListener("click", () => showSaveChoices(!!element("save-choices").hidden));
  element("stage").addEventListener("pointerdown", () => showSaveChoices(false));
  element("full-screen").hidden = !document.fullscreenEnabled;

  let timer = 0;
  addEventListener("pointermove", () => {
    element("toolbar").classList.add("awake");
    clearTimeout(timer);
    timer = window.setTimeout(() => element("toolbar").classList.remove("awake"), awakeMilliseconds);
  });

  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

/** @param {{ recording: string, pauses: boolean, saves: string }} playing */
export function showToolbar({ recording, pauses, saves }) {
  element("toolbar").hidden = false;
  element("pause").hidden = !pauses;
  element("save-recording").hidden = !recording;
  element("saves").hidden = !saves;
}
