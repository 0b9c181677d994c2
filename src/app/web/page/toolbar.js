// The buttons in the corner, and dropping a file on the page.

import { element } from "./panel.js";

const awakeMilliseconds = 2000;

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
  if (wanted === !!document.fullscreenElement || !document.fullscreenEnabled) return;
  // A browser refuses unless the player has just done something.
  (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/**
 * @param {import("./bridge.js").Send} send
 * @param {(file: File) => void} watch
 */
export function setUpToolbar(send, watch) {
  const chooser = /** @type {HTMLInputElement} */ (element("recording-file"));
  const actions = {
    pause: () => send("pause"),
    "save-recording": () => send("recording"),
    "open-recording": () => chooser.click(),
    "full-screen": () => setFullScreen(!document.fullscreenElement),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", () => {
      element(id).blur(); // Space is the game's again.
      action();
    });
  }
  element("full-screen").hidden = !document.fullscreenEnabled;

  let timer = 0;
  addEventListener("pointermove", () => {
    element("toolbar").classList.add("awake");
    clearTimeout(timer);
    timer = window.setTimeout(() => element("toolbar").classList.remove("awake"), awakeMilliseconds);
  });

  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) watch(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) watch(event.dataTransfer.files[0]);
  });
}

/** @param {{ recording: string, pauses: boolean }} playing */
export function showToolbar({ recording, pauses }) {
  element("toolbar").hidden = false;
  element("pause").hidden = !pauses;
  element("save-recording").hidden = !recording;
}
