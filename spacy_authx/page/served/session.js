// What a tab remembers over a reload, if the browser lets it.

export function recalled(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`spacy-authx.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`spacy-authx.${name}`, JSON.stringify(value));
  } catch {
    // Then it lasts until the reload.
  }
}
