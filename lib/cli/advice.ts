import type { AdviceWording } from "../base/advice.ts";

/** Advice for a person at a terminal, who has commands and flags. */
export const TERMINAL_ADVICE: AdviceWording = {
  "add an allowed folder": "Name a folder after the command.",
  "look for the path": "`fileclerk list` and `fileclerk find` show what is there.",
  "list the folder": "`fileclerk list` shows what is in it.",
  "list the operations": "`fileclerk changes FOLDER` lists them.",
  "check the history": "`fileclerk undo FOLDER` shows whether it did.",
  "copy the text exactly": "Copy it exactly from `fileclerk read`.",
  "save as UTF-8": "Leave that character out, or save the whole file as UTF-8.",
  "overwrite or edit": "Choose another name.",
  "search for plain text": "Or leave out --regex to search for the text as it is.",
  "read by offset": "Use --offset or --start-line.",
  "leave out the sheet": "Leave out --sheet.",
  "read fewer pages": "Ask for fewer --pages, or use --tail.",
  "give the password": "Add --password, and it is asked for.",
  "remove the password": "Save a copy without the password.",
  "download it again": "Download or copy it again.",
  "repair it": "Get another copy, or repair it in the program that made it.",
  "split it": "Save the part that matters as a smaller file.",
};
