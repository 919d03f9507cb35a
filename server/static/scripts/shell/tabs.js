// Which of this browser's tabs are still open.
//
// Each holds a lock in its own name, which the browser releases however the tab ends. A page that
// is served over plain HTTP to another machine has no locks, and takes every other tab for closed.

export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const thisTab = randomName();

navigator.locks?.request(`redraft.tab.${thisTab}`, () => new Promise(() => {}));

/** @param {string} tab */
export function whenClosed(tab, action) {
  if (navigator.locks) navigator.locks.request(`redraft.tab.${tab}`, action);
  else action();
}

/**
 * As `whenClosed`, but it does not wait for a tab that is open.
 * @param {string} tab
 * @param {() => void} action
 */
export async function ifClosed(tab, action) {
  if (!navigator.locks) return action();
  await navigator.locks.request(
    `redraft.tab.${tab}`,
    { ifAvailable: true },
    (lock) => lock && action(),
  );
}
