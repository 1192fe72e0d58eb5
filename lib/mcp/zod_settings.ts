import * as z from "zod";

// Compiling a parser for each of the protocol's schemas costs a launch more than it ever saves.
z.config({ jitless: true });
