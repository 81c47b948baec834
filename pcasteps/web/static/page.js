// The server sends documents as HTML in which users' text is escaped. All else is set as text.
const $ = (id) => document.getElementById(id);
const words = document.body.dataset; // what the page says is all in its template

// Gives the response, or throws { error, about }.
async function post(route, body) {
  if (body.get("file")?.size > Number(words.mostBytes)) {
    throw { error: words.tooLarge, about: "input" };
  }
  const lost = { error: words.lost, about: "input" };
  const response = await fetch(route, { method: "POST", body }).catch(() => Promise.reject(lost));
  if (!response.ok) throw await response.json().catch(() => lost);
  return response;
}

const ask = async (route, body) => (await post(route, body)).json();

function clearErrors(form) {
  for (const place of form.querySelectorAll(".error")) place.textContent = "";
}

// Solving

const problem = $("problem");
let isBusy = false;
let isOutdated = false;
let pause;

// One request at a time: changes made meanwhile are sent together afterwards.
async function solve() {
  isOutdated = isBusy;
  if (isBusy) return;
  isBusy = true;
  $("working").classList.add("stale");
  const reply = await ask("solve", new FormData(problem)).catch((refusal) => refusal);
  isBusy = false;
  if (isOutdated) return solve();
  clearErrors(problem);
  $("data").setAttribute("aria-invalid", reply.about === "input");
  $("notes").textContent = (reply.notes ?? []).join("\n");
  if (reply.error) {
    problem.querySelector(`[data-about=${reply.about}]`).textContent = reply.error;
  } else {
    $("working").innerHTML = reply.html;
    $("working").classList.remove("stale");
  }
}

async function showExample(name) {
  $("data").value = await (await fetch(`examples/${name}`)).text();
  $("file").value = "";
  problem.elements.standardize.checked = name === "usarrests";
  solve();
}

problem.addEventListener("input", ({ target }) => {
  if (target === $("format")) return;
  if (target === $("example")) return target.value && showExample(target.value);
  if (target === $("data")) $("file").value = "";
  if (target === $("data") || target === $("file")) $("example").value = "";
  clearTimeout(pause);
  pause = setTimeout(solve, target.matches("textarea, [type=text], input:not([type])") ? 350 : 0);
});

problem.addEventListener("submit", (event) => {
  event.preventDefault();
  solve();
});

$("download").addEventListener("click", async () => {
  $("download-error").textContent = "";
  try {
    const response = await post("download", new FormData(problem));
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition").split("filename=")[1];
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (refusal) {
    $("download-error").textContent = refusal.error;
  }
});

// Practising

const answers = $("answers");
const boxes = [...answers.querySelectorAll("input")];
let exercise; // the choices and the seed from which the server makes it again

// Runs an action, and shows a refusal in its form.
const guarded = (form, action) => async (event) => {
  event?.preventDefault();
  clearErrors(form);
  await action().catch((refusal) => (form.querySelector(".error").textContent = refusal.error));
};

const newExercise = guarded($("kind"), async () => {
  const choices = new FormData($("kind"));
  const { html, seed, asked } = await ask("exercise", choices);
  choices.set("seed", seed);
  exercise = choices;
  answers.reset();
  clearErrors(answers);
  for (const box of boxes) box.parentElement.hidden = !asked.includes(box.name);
  showVerdicts({});
  $("question").innerHTML = html;
  $("hint").innerHTML = $("solution").innerHTML = "";
});

function showVerdicts(verdicts) {
  for (const box of boxes) {
    const verdict = verdicts[box.name];
    const isEarned = verdict === "correct" || verdict === "follow_through";
    box.nextElementSibling.value = answers.dataset[verdict] ?? "";
    box.nextElementSibling.classList.toggle("earned", isEarned);
    box.setAttribute("aria-invalid", Boolean(verdict) && !isEarned);
  }
}

$("kind").addEventListener("submit", newExercise);

answers.addEventListener("submit", guarded(answers, async () => {
  const body = new FormData(answers);
  for (const [name, value] of exercise) body.set(name, value);
  const { html, verdicts } = await ask("hint", body);
  showVerdicts(verdicts);
  $("hint").innerHTML = html;
}));

$("reveal").addEventListener("click", guarded(answers, async () => {
  $("solution").innerHTML = (await ask("reveal", exercise)).html;
  $("solution").focus();
}));

// The two views

function showView() {
  const isPractice = location.hash === "#practise";
  $("solve-view").hidden = isPractice;
  $("practise-view").hidden = !isPractice;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = (link.hash === "#practise") === isPractice ? "page" : null;
  }
  if (isPractice && !exercise) newExercise();
}

addEventListener("hashchange", showView);
showView();
// A browser may have put back what was typed before a reload.
$("data").value ? solve() : showExample("six_points");
