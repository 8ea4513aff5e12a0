// Builds the page into ../static, which the Go package embeds, or into the directory given.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const out = process.argv[2] ?? "../static";
const pieces = "node_modules/cm-chessboard/assets/pieces/standard.svg";

await mkdir(out, { recursive: true });
const { metafile } = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  legalComments: "none",
  banner: { js: "/* Licences: see NOTICES.txt */", css: "/* Licences: see NOTICES.txt */" },
});
for (const name of ["index.html", "icon.svg"]) await copyFile(join("src", name), join(out, name));
await copyFile(pieces, join(out, "pieces.svg"));

// Every package that went into the bundle gets its notice, so a new one cannot be forgotten.
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []),
);
const notices = [["Fram (MIT)", await readFile("../../../../LICENSE", "utf8")]];
for (const name of [...packages].sort()) {
  const { version, license } = JSON.parse(await readFile(`node_modules/${name}/package.json`, "utf8"));
  notices.push([`${name} ${version} (${license})`, await readFile(`node_modules/${name}/LICENSE`, "utf8")]);
}
const credit = (await readFile(pieces, "utf8")).match(/<!--([\s\S]*?)-->/)[1];
notices.push(["pieces.svg, unchanged from cm-chessboard (CC-BY-SA-3.0)", credit]);
const text = notices.map(([title, body]) => `${title}\n${"=".repeat(title.length)}\n\n${body.trim()}\n`).join("\n\n");
await writeFile(join(out, "NOTICES.txt"), text.replaceAll("\r\n", "\n"));
