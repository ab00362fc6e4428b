// Which of a night's pages an address leads to.

/** @param {Night} night @param {string} code A night's, or `NIGHT` for starting one.
 * @param {string | undefined} mode @param {import("../connection/journal.js").Journal} _journal
 * @returns {Promise<Page | null>} Null leads to the lobby. */
export async function nightPage(night, code, mode, _journal) {
  if (code === "NIGHT") return null;
  await night.attend(code, mode === "tv");
  const element = document.createElement("main");
  element.textContent = night.view?.name;
  return { element };
}
