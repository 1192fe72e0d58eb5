/* What Deno needs and Wine 8 lacks. Built as bcryptprimitives.dll, which deno.exe imports. */
#include <windows.h>
#include <winternl.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length); /* RtlGenRandom */

/* Where Rust's standard library takes its random bytes from. */
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
  return SystemFunction036(buffer, (ULONG)length);
}

/* Wine's GetFinalPathNameByHandleW fails on a path of over 260 characters. Windows' does not. */
static DWORD WINAPI final_path(HANDLE file, LPWSTR path, DWORD room, DWORD flags) {
  DWORD length = GetFinalPathNameByHandleW(file, path, room, flags);
  if (length > 0 || GetLastError() != ERROR_MORE_DATA) return length;
  struct { UNICODE_STRING name; WCHAR letters[8192]; } found;
  if (NtQueryObject(file, ObjectNameInformation, &found, sizeof found, NULL) != 0) return 0;
  length = found.name.Length / sizeof(WCHAR);
  if (length >= room) return length + 1;
  CopyMemory(path, found.name.Buffer, found.name.Length);
  path[1] = L'\\'; /* From \??\C: to \\?\C: */
  path[length] = 0;
  return length;
}

/* Puts `final_path` in the program's table of imported functions. */
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, LPVOID reserved) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  BYTE *base = (BYTE *)GetModuleHandleW(NULL);
  IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
  IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
  void **slots = (void *)(base + table.VirtualAddress);
  void *original = GetProcAddress(GetModuleHandleW(L"kernel32"), "GetFinalPathNameByHandleW");
  DWORD protection;
  VirtualProtect(slots, table.Size, PAGE_READWRITE, &protection);
  for (DWORD index = 0; index < table.Size / sizeof *slots; index++) {
    if (slots[index] == original) slots[index] = final_path;
  }
  VirtualProtect(slots, table.Size, protection, &protection);
  return TRUE;
}
