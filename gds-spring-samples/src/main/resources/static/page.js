import {byId, html, note} from './dom.js';
import {drawRing} from './ring.js';

const POLL_MILLIS = 1000;

async function api(path, method = 'GET') {
  const response = await fetch('/api/' + path, {method}).catch(() => {
    throw new Error('The server does not answer. Is serve still running?');
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Error(problem.detail ?? `The server answered ${response.status}. The output of serve has the cause.`);
  }
  return response.json();
}

/** Returns a function that loads a panel. A slow answer never replaces a newer one, and a failure hides the old one. */
function panel(noteId, contentId, load, show) {
  let latest = 0;
  return async () => {
    const request = ++latest;
    const result = await load().catch(failure => failure);
    if (request === latest) {
      byId(contentId).hidden = true;
      note(noteId, result instanceof Error ? result : show(result));
    }
  };
}

const showRings = panel('ring-note', 'ring-figure', async () => {
  const chosen = byId('rings').value;
  const rings = await api('rings?limit=100');
  const ring = rings.find(ring => String(ring.id) === chosen) ?? rings[0];
  return {rings, detail: ring && await api('rings/' + ring.id)};
}, ({rings, detail}) => {
  byId('rings').replaceChildren(...rings.map(ring =>
    html('option', {value: ring.id}, `${ring.hub} · ${ring.size} accounts · risk ${ring.risk.toFixed(2)}`)));
  byId('rings').hidden = !detail;
  if (!detail) {
    return 'No rings are stored. The fraud job has found none, or has not run yet.';
  }
  byId('rings').value = detail.ring.id;
  byId('ring-figure').hidden = false;
  const drawn = drawRing(byId('drawing'), detail);
  const cut = drawn < detail.members.length ? ` Showing ${drawn} of its ${detail.members.length} accounts.` : '';
  return `${detail.ring.reason}.${cut}`;
});

let customer;

const showProducts = panel('products-note', 'products-table', async () => {
  const customers = await api('customers?limit=100');
  const id = customer ?? customers[0]?.id;
  return {customers, id, products: id && await api('recommendations?' + new URLSearchParams({customer: id}))};
}, ({customers, id, products}) => {
  byId('customers').replaceChildren(...customers.map(({id}) => html('option', {value: id})));
  if (!id) {
    return 'The database has no customers.';
  }
  if (products.length === 0) {
    return `There is nothing to recommend to ${id}. Has the recommend job run?`;
  }
  byId('products').replaceChildren(...products.map(({product, score, support}) => html('tr', {},
    html('td', {}, product),
    html('td', {}, score.toFixed(3)),
    html('td', {}, html('progress', {value: score, max: products[0].score || 1, 'aria-hidden': true})),
    html('td', {class: 'number'}, support || 'popular'))));
  byId('products-table').hidden = false;
  return `For customer ${id}.`;
});

/** Rows are updated in place, so that a poll takes neither the focus nor a click from a button. */
function jobRow(name) {
  const row = html('li', {id: 'job-' + name},
    html('strong', {}, name), html('span', {class: 'state'}), html('span', {class: 'detail'}),
    html('progress', {max: 100, 'aria-label': 'Progress of ' + name}), html('button'));
  const button = row.querySelector('button');
  button.addEventListener('click', async () => {
    const {running} = row.dataset;
    button.disabled = true;
    note('jobs-note', '');
    await (running ? api('runs/' + running, 'DELETE') : api(`jobs/${name}/runs`, 'POST'))
      .catch(failure => note('jobs-note', failure));
    await showJobs();
    button.disabled = false;
  });
  return byId('jobs').appendChild(row);
}

function describe({state, progress, startedAt, finishedAt, failureType}) {
  const seconds = ((finishedAt ? Date.parse(finishedAt) : Date.now()) - Date.parse(startedAt)) / 1000;
  if (state === 'RUNNING') {
    const percent = progress?.percent == null ? '' : ` ${Math.round(progress.percent)}%`;
    return `${progress?.task ?? 'Working'}${percent} · ${Math.round(seconds)} s`;
  }
  const cause = state === 'FAILED' ? ` · ${failureType.split('.').pop()}; see the output of serve` : '';
  return `${new Date(finishedAt).toLocaleTimeString()} · ${seconds.toFixed(1)} s${cause}`;
}

function showJob({name, runs: [run]}) {
  const row = byId('job-' + name) ?? jobRow(name);
  const [, state, detail, bar, button] = row.children;
  const running = run?.state === 'RUNNING';
  row.className = run?.state.toLowerCase() ?? '';
  row.dataset.running = running ? run.id : '';
  state.textContent = row.className || 'not run';
  detail.textContent = run ? describe(run) : '';
  button.textContent = running ? 'Cancel' : 'Run';
  button.ariaLabel = `${button.textContent} ${name}`;
  if (run?.progress?.percent == null) {
    bar.removeAttribute('value');
  } else {
    bar.value = run.progress.percent;
  }
}

let shownResults;

/** Results are loaded at first, when a run has ended, and when the server is back. */
async function showJobs() {
  try {
    const jobs = await api('jobs');
    note('connection', '');
    jobs.forEach(showJob);
    const ended = jobs.map(job => job.runs.find(run => run.finishedAt)?.id).join();
    if (ended !== shownResults) {
      shownResults = ended;
      showRings();
      showProducts();
    }
  } catch (failure) {
    shownResults = undefined;
    note('connection', failure);
  }
}

async function poll() {
  await showJobs();
  setTimeout(poll, POLL_MILLIS);
}

byId('rings').addEventListener('change', showRings);
byId('customer-form').addEventListener('submit', event => {
  event.preventDefault();
  customer = byId('customer').value;
  showProducts();
});
poll();
