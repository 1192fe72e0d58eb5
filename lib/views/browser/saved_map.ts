import { MapView } from "./map_view.ts";

new MapView(JSON.parse(document.getElementById("data")!.textContent)).open();
