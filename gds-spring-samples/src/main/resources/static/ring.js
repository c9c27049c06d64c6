import {svg} from './dom.js';

const MAX_DRAWN = 24;
const NODE_RADIUS = 17;
const MAX_LABEL = 14;

/** Draws the hub and the most suspect members round an ellipse, and returns how many it drew. */
export function drawRing(target, {ring, members, dealings}) {
  const isHub = member => member.accountNumber === ring.hub;
  const drawn = [...members]
    .sort((a, b) => isHub(b) - isHub(a))
    .slice(0, MAX_DRAWN)
    .sort((a, b) => a.accountNumber.localeCompare(b.accountNumber, 'en', {numeric: true}));
  const places = new Map(drawn.map((member, i) => {
    const angle = 2 * Math.PI * i / drawn.length;
    return [member.accountNumber, {x: 180 * Math.sin(angle), y: -145 * Math.cos(angle)}];
  }));
  const between = dealings.filter(d => d.source !== d.target && places.has(d.source) && places.has(d.target));
  const largest = Math.max(1, ...between.map(dealing => dealing.amount));
  target.replaceChildren(
    ...between.map(dealing => arrow(dealing, places.get(dealing.source), places.get(dealing.target), largest)),
    ...drawn.map(member => account(member, places.get(member.accountNumber), isHub(member))));
  return drawn.length;
}

/** Arrows bend to one side, so that those of a pair do not cover each other. */
function arrow({source, target, complaint, amount}, from, to, largest) {
  const bend = complaint ? 0.2 : 0.08;
  const via = {x: (from.x + to.x) / 2 + bend * (to.y - from.y), y: (from.y + to.y) / 2 - bend * (to.x - from.x)};
  return svg('path', {
    class: complaint ? 'dealing complaint' : 'dealing',
    d: `M${rim(from, via)} Q${via.x},${via.y} ${rim(to, via)}`,
    'stroke-width': 1 + amount / largest,
  }, svg('title', {}, `${source} ${complaint ? 'complained about' : 'paid'} ${target}: ${amount.toLocaleString()}`));
}

function rim(centre, towards) {
  const share = (NODE_RADIUS + 3) / Math.hypot(towards.x - centre.x, towards.y - centre.y);
  return `${centre.x + share * (towards.x - centre.x)},${centre.y + share * (towards.y - centre.y)}`;
}

function account({accountNumber, fraudScore}, {x, y}, isHub) {
  const label = accountNumber.length > MAX_LABEL ? accountNumber.slice(0, MAX_LABEL - 1) + '…' : accountNumber;
  const outwards = (NODE_RADIUS + 11) / Math.hypot(x, y);
  const anchor = Math.abs(x) < 1 ? 'middle' : x > 0 ? 'start' : 'end';
  return svg('g', {class: isHub ? 'account hub' : 'account', transform: `translate(${x} ${y})`},
    svg('title', {}, accountNumber),
    svg('circle', {r: NODE_RADIUS}),
    svg('text', {class: 'score'}, fraudScore.toFixed(2)),
    svg('text', {x: x * outwards, y: y * outwards, 'text-anchor': anchor}, label));
}
