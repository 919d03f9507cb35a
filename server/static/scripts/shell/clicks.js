// A double click on a main button counts once.
//
// The first click moves the work on, so the second would land on what has taken the button's place:
// the next segment's Confirm, or the answer to a question that nobody has read.

export function ignoreSecondClicks() {
  let onMainButton = false;
  function filter(event) {
    if (event.detail <= 1) onMainButton = event.target.closest(".primary, .danger") !== null;
    else if (onMainButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  for (const type of ["mousedown", "click"]) addEventListener(type, filter, { capture: true });
}
