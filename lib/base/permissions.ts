/** Whether this process holds a permission. Asking first means that Deno never prompts. */
export function isGranted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

/** An environment variable, if it is set and this process may read it. */
export function environment(variable: string): string | undefined {
  return isGranted({ name: "env", variable }) ? Deno.env.get(variable) || undefined : undefined;
}

/** The user's home folder, if this process may know it. */
export function homeFolder(): string | undefined {
  return environment(Deno.build.os === "windows" ? "USERPROFILE" : "HOME");
}
