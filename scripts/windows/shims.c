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

static FILETIME file_time(LARGE_INTEGER time) {
  return (FILETIME){time.LowPart, time.HighPart};
}

/* Wine asks another process for the drive's serial number on each call, which is most of the cost
   of an lstat. The tests stay on one drive. */
static BOOL WINAPI file_information(HANDLE file, BY_HANDLE_FILE_INFORMATION *info) {
  IO_STATUS_BLOCK status;
  FILE_ALL_INFORMATION all;
  NTSTATUS result = NtQueryInformationFile(file, &status, &all, sizeof all, FileAllInformation);
  BOOL lacks_only_name = result == (NTSTATUS)0x80000005; /* STATUS_BUFFER_OVERFLOW */
  if (result != 0 && !lacks_only_name) return GetFileInformationByHandle(file, info);
  *info = (BY_HANDLE_FILE_INFORMATION){
      .dwFileAttributes = all.BasicInformation.FileAttributes,
      .ftCreationTime = file_time(all.BasicInformation.CreationTime),
      .ftLastAccessTime = file_time(all.BasicInformation.LastAccessTime),
      .ftLastWriteTime = file_time(all.BasicInformation.LastWriteTime),
      .dwVolumeSerialNumber = 1,
      .nFileSizeHigh = all.StandardInformation.EndOfFile.HighPart,
      .nFileSizeLow = all.StandardInformation.EndOfFile.LowPart,
      .nNumberOfLinks = all.StandardInformation.NumberOfLinks,
      .nFileIndexHigh = all.InternalInformation.IndexNumber.HighPart,
      .nFileIndexLow = all.InternalInformation.IndexNumber.LowPart,
  };
  return TRUE;
}

/* Wine's ExitProcess kills the other threads, even one that holds a spin lock of Wine's own, and
   then frees memory, which may wait for that lock for ever. Deno has flushed its output by now. */
static void WINAPI exit_process(UINT code) {
  TerminateProcess(GetCurrentProcess(), code);
}

/* Changes an entry in the program's table of imported functions. */
static void replace_import(const char *name, void *replacement) {
  BYTE *base = (BYTE *)GetModuleHandleW(NULL);
  IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
  IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
  void **slots = (void *)(base + table.VirtualAddress);
  void *original = GetProcAddress(GetModuleHandleW(L"kernel32"), name);
  DWORD protection;
  VirtualProtect(slots, table.Size, PAGE_READWRITE, &protection);
  for (DWORD index = 0; index < table.Size / sizeof *slots; index++) {
    if (slots[index] == original) slots[index] = replacement;
  }
  VirtualProtect(slots, table.Size, protection, &protection);
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, LPVOID reserved) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  replace_import("GetFinalPathNameByHandleW", final_path);
  replace_import("GetFileInformationByHandle", file_information);
  replace_import("ExitProcess", exit_process);
  return TRUE;
}
