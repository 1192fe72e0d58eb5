import type { AdviceWording } from "../base/advice.ts";

/** Advice for a model, which has tools to call and a user to ask. */
export const MODEL_ADVICE: AdviceWording = {
  "add an allowed folder":
    "Ask the user to add one after the command in their MCP configuration (fileclerk FOLDER), " +
    "or to run `fileclerk install FOLDER`, and to restart their client.",
  "look for the path": "Use list_folder or find_files to look.",
  "list the folder": "Use list_folder to see what is in it.",
  "list the operations": "list_changes lists them.",
  "check the history": "Call undo to see.",
  "copy the text exactly": "Copy it exactly from read_file.",
  "save as UTF-8": "Leave that character out, or save the whole file as UTF-8 with write_file.",
  "overwrite or edit": "Set overwrite: true to replace it, or use edit_file.",
  "search for plain text": "Or leave regex off to search for the text as it is.",
  "read by offset": "Use offset or start_line.",
  "leave out the sheet": "Leave sheet out.",
  "read fewer pages": "Ask for fewer pages, or use tail.",
  "give the password": "Ask the user for the password, and pass it as password.",
  "remove the password": "Ask the user to save a copy without the password.",
  "download it again": "Ask the user to download or copy it again.",
  "repair it": "Ask the user for another copy, or to repair it in the program that made it.",
  "split it": "Ask the user to save the part that matters as a smaller file.",
};
