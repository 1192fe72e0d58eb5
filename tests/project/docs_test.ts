import { deepEqual } from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT } from "../../scripts/support/project.ts";
import { pathsIn } from "../../scripts/support/tree.ts";

const manual = pathsIn(join(PROJECT, "docs")).filter((name) => name.endsWith(".md"));
const read = (path) => Deno.readTextFileSync(join(PROJECT, path));
const anchorsOf = (path) =>
  read(path).match(/^#+ .*/gm).map((heading) =>
    heading.replace(/^#+ |[^\p{L}\d _-]/gu, "").toLowerCase().replaceAll(" ", "-")
  );

Deno.test("every link in the docs leads to a page and a heading that exist", () => {
  const pages = ["README.md", "CHANGELOG.md", ...manual.map((name) => join("docs", name))];
  const broken = pages.flatMap((page) => {
    const prose = read(page).replace(/```[^]*?```|`[^`]*`|!\[\]\S*/g, "");
    return [...prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(PROJECT, target)) ||
          (anchor && !anchorsOf(target).includes(anchor));
      },
    ).map(([link]) => `${page}: ${link}`);
  });
  deepEqual(broken, []);
});

Deno.test("the contents page lists every other", () => {
  deepEqual(manual.filter((name) => !read("docs/index.md").includes(`(${name})`)), ["index.md"]);
});
