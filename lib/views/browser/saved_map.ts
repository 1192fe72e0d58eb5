import { showMap } from "./map_view.ts";

showMap(JSON.parse(document.getElementById("data")!.textContent));
