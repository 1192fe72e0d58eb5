export const LANGUAGES = ["en", "es", "pt"] as const;
export type Language = typeof LANGUAGES[number];

/** Each category's folder in Spanish and in Portuguese, then its extensions. */
const TABLE = {
  PDFs: ["PDFs", "PDFs", "pdf"],
  Images: [
    "Imágenes",
    "Imagens",
    "jpg jpeg jfif png gif webp bmp tif tiff svg heic heif avif ico psd ai eps xcf " +
    "raw dng cr2 cr3 nef arw orf raf rw2",
  ],
  Python: ["Python", "Python", "py pyw pyi ipynb"],
  Documents: [
    "Documentos",
    "Documentos",
    "doc docx docm odt rtf txt md markdown tex pages eml msg",
  ],
  Spreadsheets: ["Hojas de cálculo", "Planilhas", "xls xlsx xlsm xlsb ods csv tsv numbers"],
  Presentations: ["Presentaciones", "Apresentações", "ppt pptx pps ppsx odp key"],
  Books: ["Libros", "Livros", "epub mobi azw azw3 djvu cbz cbr"],
  Videos: ["Videos", "Vídeos", "mp4 m4v mov avi mkv webm wmv flv mpg mpeg 3gp mts m2ts"],
  Audio: ["Audio", "Áudio", "mp3 wav flac aac m4a ogg oga opus wma aif aiff amr mid midi"],
  Archives: ["Comprimidos", "Compactados", "zip rar 7z tar gz tgz bz2 xz zst"],
  Installers: [
    "Instaladores",
    "Instaladores",
    "exe msi msix appx dmg pkg deb rpm appimage flatpak snap apk iso",
  ],
  Code: [
    "Código",
    "Código",
    "js mjs cjs jsx ts tsx html htm css scss json xml yaml yml toml c h cc cpp hpp cs java kt " +
    "go rs rb php swift sh bash bat ps1 sql r lua pl dart vue",
  ],
  Fonts: ["Fuentes", "Fontes", "ttf otf woff woff2"],
  Other: ["Otros", "Outros", ""],
} as const;

export type Category = keyof typeof TABLE;
export const CATEGORIES = Object.keys(TABLE) as Category[];

const BY_EXTENSION = new Map(
  CATEGORIES.flatMap((category) =>
    (TABLE[category][2].match(/\S+/g) ?? []).map((extension) => [extension, category] as const)
  ),
);

/** A name's extension in lower case, without its dot. A dotfile has none. */
export function extensionOf(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : "";
}

/** The category of a file, by its extension alone. */
export function categoryOf(name: string): Category {
  const known = BY_EXTENSION.get(extensionOf(name));
  return known ?? (/\.(7z|zip|rar|tar|gz)\.\d{3}$/i.test(name) ? "Archives" : "Other");
}

/** What a category's folder is called. */
export function folderName(category: Category, language: Language): string {
  return language === "en" ? category : TABLE[category][language === "es" ? 0 : 1];
}
