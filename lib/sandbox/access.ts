/** Whether a folder's own permissions let anyone write in it. Asking by trying would alter it. */
export async function mayWrite(folder: string): Promise<boolean> {
  const info = await Deno.stat(folder).catch(() => undefined);
  // Windows marks folders read-only for reasons of its own, and writes in them all the same.
  return info !== undefined && (Deno.build.os === "windows" || (info.mode! & 0o222) !== 0);
}
