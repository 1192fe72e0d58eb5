import type { DiskMap } from "../../inventory/map_data.ts";
import { startView } from "./host.ts";
import { MapView } from "./map_view.ts";

startView("FileClerk disk map", "The map could not be drawn", async ({ args, ask }) => {
  const fetchMap = (path: unknown): Promise<DiskMap> => ask("view_map", { path });
  // The tool's only argument is the folder, whichever language names it.
  new MapView(await fetchMap(Object.values(args)[0]), fetchMap).open();
});
