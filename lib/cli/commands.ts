import type { Features } from "../app/tool.ts";
import { clearIndex } from "./clear_index.ts";
import type { Command } from "./command.ts";
import { convertCommand } from "./convert.ts";
import { doctor } from "./doctor.ts";
import { documentCommands } from "./documents.ts";
import { editPdfCommand } from "./edit_pdf.ts";
import { emptyTrash } from "./empty_trash.ts";
import { index } from "./index.ts";
import { install, uninstall } from "./install.ts";
import { licenses } from "./licenses.ts";
import { toolCommand } from "./tool_command.ts";

export function listCommands({ tools }: Features): Command[] {
  return [
    install,
    uninstall,
    doctor,
    ...tools.flatMap((tool) => toolCommand(tool) ?? []),
    ...tools.filter(({ name }) => name === "convert_files").map(convertCommand),
    ...documentCommands(tools),
    ...tools.filter(({ name }) => name === "edit_pdf").map(editPdfCommand),
    index,
    clearIndex,
    emptyTrash,
    licenses,
  ];
}
