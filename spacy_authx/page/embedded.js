// The static view: the page, with its data in the same file.

import { app } from "./app.js";
import { EmbeddedSource } from "./embedded/source.js";
import { start } from "./shell/shell.js";

const holder = document.getElementById("data");
const data = JSON.parse(holder.textContent);
holder.remove();

app.settings = data.settings;
app.source = new EmbeddedSource(data);
app.collection.load(data.listing);
start();
