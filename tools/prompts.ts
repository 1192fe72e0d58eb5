import type { Prompt } from "../lib/app/tool.ts";

const folder = { name: "folder", description: "A folder, such as Downloads" };

export const PROMPTS: Prompt[] = [
  {
    name: "review_spending",
    title: "Review a year's spending",
    description: "Total the bank statements in a folder, by month and by payee",
    argument: folder,
    text: (subject) =>
      `Tell me what I spent in the last year, from the bank statements in ${subject}. Use ` +
      "query_table on transactions, by month and by the largest payees. Leave out transfers " +
      "between my own accounts, and tell me of any statement that is missing or does not add up.",
  },
  {
    name: "list_invoices",
    title: "List a quarter's invoices",
    description: "Make a workbook of the invoices and receipts in a folder, for an accountant",
    argument: folder,
    needsChanges: true,
    text: (subject) =>
      `List last quarter's invoices and receipts in ${subject}. Use query_table on invoices, and ` +
      "look at the ones that it names as doubtful with read_file. Then preview a workbook of them " +
      "with convert_files, and save it once I agree.",
  },
  {
    name: "make_safe_to_send",
    title: "Make a document safe to send",
    description: "Black out what the reader need not see, and mark the copy with its purpose",
    argument: { name: "path", description: "A PDF or a picture" },
    needsChanges: true,
    text: (subject) =>
      `Help me make a copy of ${subject} that is safe to send. Read it, and ask me who it is for. ` +
      "Suggest what to black out and a watermark, then preview both with edit_pdf. Change nothing " +
      "until I agree.",
  },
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
