/** What mail programs wrap up or leave behind. */
import { doesNotMatch, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pdf } from "../../scripts/support/pdf.ts";
import { mail, mailbox } from "../support/containers.ts";
import { zip } from "../support/documents.ts";
import { serverTest } from "../support/harness.ts";
import { picture } from "../support/scans.ts";

const longs = (...values) => Buffer.from(new Uint32Array(values).buffer);
const padded = (bytes) =>
  Buffer.concat([longs(bytes.length), bytes, Buffer.alloc(-bytes.length & 3)]);
const attribute = (level, id, data) =>
  Buffer.concat([Buffer.from([level]), longs(id, data.length), data, Buffer.alloc(2)]);
const property = (id, type, data) => Buffer.concat([longs(id * 0x10000 + type, 1), padded(data)]);
const unicode = (text) => Buffer.from(`${text}\0`, "utf16le");
/** A property with a name of its own and two dates, which has to be stepped over. */
const NAMED = Buffer.concat([
  longs(0x80011040),
  Buffer.alloc(16),
  longs(1),
  padded(unicode("xy")),
  longs(2, 0, 0, 0, 0),
]);
const properties = (...list) => Buffer.concat([longs(list.length + 1), NAMED, ...list]);
const tnef = (...attributes) => Buffer.concat([Buffer.from("789f3e220100", "hex"), ...attributes]);
const NEW_ATTACHMENT = attribute(2, 0x69002, Buffer.alloc(14));

const WINMAIL = tnef(
  attribute(1, 0x69007, longs(1252, 0)),
  attribute(
    1,
    0x69003,
    properties(property(0x1013, 0x102, Buffer.from("<html><p>Dear tenant</p></html>"))),
  ),
  NEW_ATTACHMENT,
  attribute(2, 0x18010, Buffer.from("PRESUP~1.PDF\0")),
  attribute(2, 0x6800f, Buffer.from(pdf(["A new boiler"]))),
  attribute(2, 0x69005, properties(property(0x3707, 0x1f, unicode("Presupuesto de baño.pdf")))),
  NEW_ATTACHMENT,
  attribute(2, 0x18010, Buffer.from("Reuni\xf3n\0", "latin1")),
  attribute(
    2,
    0x69005,
    properties(
      property(
        0x3701,
        0x0d,
        Buffer.concat([
          Buffer.alloc(16),
          tnef(attribute(1, 0x2800c, Buffer.from("the chimney\0"))),
        ]),
      ),
    ),
  ),
);

serverTest("what Outlook wraps in winmail.dat is searched", {
  "a.eml": mail("Quote", "See attached", { "winmail.dat": WINMAIL }),
  "cut/winmail.dat": WINMAIL.subarray(0, 400),
}, async (server) => {
  const search = (query) => server.ask("search_in_files", { path: "a.eml", query });
  match(await search("boiler"), /a\.eml\/winmail\.dat\/Presupuesto de baño\.pdf/);
  match(await search("tenant"), /Dear tenant/);
  match(await search("chimney"), /winmail\.dat\/Reunión/);
  match(await server.ask("read_file", { path: "cut/winmail.dat" }), /its end is truncated/);
});

serverTest("a message that Thunderbird has deleted says so", {
  "Inbox": mailbox(
    `X-Mozilla-Status: 0001\n${mail("Live", "rent")}`,
    `X-Mozilla-Status: 0009\n${mail("Gone", "rent")}`,
    `X-Mozilla-Status: 0001\nX-Mozilla-Status2: 00200000\n${mail("Gone too", "rent")}`,
  ),
}, async (server) => {
  const hits = await server.ask("search_in_files", { path: "Inbox", query: "rent" });
  match(
    hits,
    /Inbox\/1 Live\.eml[^]*Inbox\/2 \[deleted\] Gone\.eml[^]*Inbox\/3 \[deleted\] Gone too\.eml/,
  );
  match(await server.ask("read_file", { path: "Inbox/2 [deleted] Gone.eml" }), /^Deleted: yes/m);
  doesNotMatch(await server.ask("read_file", { path: "Inbox/1 Live.eml" }), /Deleted/);
});

serverTest(
  "a message of one part that is cut at a line's end is told by its file's own end",
  {},
  async (server, home) => {
    const files = {
      pdf: pdf(["Bill"]),
      zip: zip({ "a.txt": "one", "b.txt": "two" }),
      jpg: await picture("Bill"),
      png: await picture("Bill", "image/png"),
    };
    for (const [ending, file] of Object.entries(files)) {
      // With no padding, which would show it to be whole.
      const bytes = Buffer.concat([Buffer.from(file), Buffer.alloc(3 - file.length % 3, " ")]);
      const lines = bytes.toString("base64").match(/.{1,76}/g);
      const message = (lines) =>
        "From: a@example.org\nSubject: Bill\nContent-Type: application/octet-stream\n" +
        `Content-Disposition: attachment; filename="a.${ending}"\n` +
        `Content-Transfer-Encoding: base64\n\n${lines.join("\n")}\n`;
      home.plant({ "whole.eml": message(lines), "cut.eml": message(lines.slice(0, -2)) });
      doesNotMatch(await server.ask("read_file", { path: "whole.eml" }), /truncated/, ending);
      match(await server.ask("read_file", { path: "cut.eml" }), /its end is truncated/, ending);
    }
  },
);
