import { dialog, input, select } from "./dom.js";

/**
 * Whether the user confirms a dialog.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function confirmed(id) {
  const box = dialog(id);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => resolve(box.returnValue !== "")));
}

/** The numbers of a request to generate regions; undefined if the user cancels. */
export async function askForLayout() {
  const layout = select("layout");
  const enable = () => {
    input("distance").disabled = layout.value === "sight" || layout.value === "single";
    input("camera-margin").disabled = layout.value !== "sight";
    input("region-count").disabled = layout.value === "single";
  };
  layout.onchange = enable;
  enable();
  if (!(await confirmed("generate-dialog"))) return undefined;
  const fields = ["region-count", "distance", "camera-margin", "cell-size"];
  return [layout.selectedIndex, ...fields.map((id) => Number(input(id).value))];
}

/** The numbers of a request to grow the grid; undefined if the user cancels. */
export async function askForGrowth() {
  return (await confirmed("grow-dialog")) ? [input("margin").valueAsNumber] : undefined;
}
