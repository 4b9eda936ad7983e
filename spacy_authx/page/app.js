// What all parts of the page share. An entry point fills it in.

import { Collection } from "./collection/collection.js";

export const app = {
  collection: new Collection(),
  // The labels' colours, the fields, the types, and the confidence below which a record is doubtful
  settings: null,
  // Gives full records and exports: references(), works(), formats() and file()
  source: null,
  // The views and buttons that change the collection. The static view has none.
  desk: null,
};
