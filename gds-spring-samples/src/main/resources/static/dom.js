// Values reach the page only as text nodes or attribute values, never as markup.

export const byId = id => document.getElementById(id);

export const html = (name, ...rest) => fill(document.createElement(name), ...rest);

export const svg = (name, ...rest) => fill(document.createElementNS('http://www.w3.org/2000/svg', name), ...rest);

function fill(element, attributes = {}, ...children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** Shows a message or an Error. An empty message hides the note. */
export function note(id, message) {
  const failed = message instanceof Error;
  byId(id).textContent = failed ? message.message : message;
  byId(id).classList.toggle('error', failed);
}
