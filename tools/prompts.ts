import type { Prompt } from "../lib/app/tool.ts";

const folder = { name: "folder", description: "A folder, such as Downloads" };

export const PROMPTS: Prompt[] = [
  {
    name: "tidy_folder",
    title: "Tidy a folder",
    description: "Sort a folder's files into subfolders, after you approve the plan",
    argument: folder,
    needsChanges: true,
    text: (subject) =>
      `Help me tidy ${subject}. Look at it with folder_stats, suggest a way to sort it, and ` +
      "preview that with organize_folder. Show me the plan, and change nothing until I agree.",
  },
  {
    name: "free_up_space",
    title: "Free up space",
    description: "Find duplicates, old installers and large forgotten files",
    argument: folder,
    text: (subject) =>
      `Help me free up space in ${subject}. Use folder_stats and find_duplicates, and tell me ` +
      "what could go and how much each would free. Ask before you move anything to the trash.",
  },
  {
    name: "summarize",
    title: "Summarise a document or a folder",
    description: "Say what a document is about, or what a folder holds",
    argument: { name: "path", description: "A document or a folder" },
    text: (subject) =>
      `Summarise ${subject}. If it is a document, read all of it with read_file. If it is a ` +
      "folder, use folder_stats and list_folder, then read the documents that matter most. Tell " +
      "me of anything that you could not read.",
  },
];
