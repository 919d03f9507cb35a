// The stopwatches of `benchmarks.editor`. This runs before the page's own scripts.

const probes = { opened: null, keys: [], completions: [], arrivals: [], requests: [] };
window.probes = probes;

/** A timeout that is set in an animation frame fires after the paint. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const activeRow = () => document.querySelector(".row.active");

let typedAt = null; // The latest key that no completion has been asked for yet.
let confirming = null; // The latest Ctrl+Enter, until the next segment has its suggestion.

new MutationObserver((_, observer) => {
  if (!document.querySelector(".row.active:not([data-state=new])")) return;
  observer.disconnect();
  painted().then(() => (probes.opened = performance.now()));
}).observe(document, { subtree: true, childList: true });

function onkeydown({ key, ctrlKey, timeStamp }) {
  painted().then(() => probes.keys.push(performance.now() - timeStamp));
  typedAt = ctrlKey ? null : timeStamp;
  if (!(ctrlKey && key === "Enter")) return;
  probes.requests.push({ what: "Ctrl+Enter", start: timeStamp, end: timeStamp });
  probes.outcome = new Promise((resolve, reject) => {
    confirming = { at: timeStamp, row: activeRow(), isLearned: false, resolve, reject };
  });
}
addEventListener("keydown", onkeydown, true);

/** A paste has no key. Its completion must not be timed from the key before it. */
function onbeforeinput({ data, timeStamp }) {
  if (data?.length > 1) typedAt = timeStamp;
}
addEventListener("beforeinput", onbeforeinput, true);

/**
 * The server answers a confirmation only once it has learned it. So a suggestion has it in it if it
 * was asked for after that answer, and no other is timed. The page must then show that very text.
 */
async function timeSuggestion(attempt, asked, { text }) {
  await new Promise((resolve) => setTimeout(resolve)); // The page takes the answer in first.
  await painted();
  const { dataset, textContent } = activeRow().querySelector(".field");
  const shown = textContent || dataset.completion;
  if (!textContent && shown !== text) return attempt.reject(`shown: ${shown}; made: ${text}`);
  probes.arrivals.push({ asked: asked - attempt.at, shown: performance.now() - attempt.at });
  attempt.resolve("arrived");
}

/** What to do with the answer to a request that is being sent now. */
function stopwatchFor(path, body) {
  const [attempt, now] = [confirming, performance.now()];
  if (body?.prefix !== undefined && typedAt !== null) {
    const key = typedAt;
    typedAt = null;
    return () => painted().then(() => probes.completions.push(performance.now() - key));
  }
  if (attempt && body?.action === "confirm") return () => (attempt.isLearned = true);
  const isNext = path.endsWith(`/segments/${activeRow()?.dataset.position}/suggestion`);
  if (!(attempt?.isLearned && isNext)) return () => {};
  confirming = null;
  return (answer) => timeSuggestion(attempt, now, answer);
}

const { fetch: send } = window;
window.fetch = async (address, options) => {
  const [path] = String(address).split("?");
  const body = typeof options?.body === "string" ? JSON.parse(options.body) : null;
  const request = { what: `${path} ${body?.action ?? ""}`, start: performance.now() };
  const stop = stopwatchFor(path, body);
  probes.requests.push(request);
  const response = await send(address, options);
  const read = response.json.bind(response);
  response.json = async () => {
    const answer = await read();
    request.end = performance.now();
    stop(answer);
    return answer;
  };
  return response;
};

// A serious finding stops the first Ctrl+Enter, and the segment then stays active.
new MutationObserver(() => {
  if (confirming?.row.querySelector(".alert.warning .advice")) confirming.resolve("warned");
}).observe(document, { subtree: true, childList: true });
