/* Runs the bundled Python inside this process, so that the taskbar shows our name and icon.
   Built twice: as Navicomputer.exe, with no console, and with CONSOLE defined as bin\navicomputer.exe. */

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

static int fail(void)
{
    const wchar_t *message = L"Navicomputer can't load its files. Unpack the whole .zip first, or install it again.";
#ifdef CONSOLE
    fwprintf(stderr, L"%ls\n", message);
#else
    /* Loaded only now, so that Python chooses the C runtime before any other library does. */
    HMODULE user = LoadLibraryW(L"user32.dll");
    ((int(WINAPI *)(HWND, LPCWSTR, LPCWSTR, UINT))GetProcAddress(user, "MessageBoxW"))(
        NULL, message, L"Navicomputer", MB_ICONERROR);
#endif
    return 1;
}

static wchar_t *joined(const wchar_t *folder, const wchar_t *rest)
{
    wchar_t *path = calloc(wcslen(folder) + wcslen(rest) + 1, sizeof *path);
    return wcscat(wcscpy(path, folder), rest);
}

int wmain(int argc, wchar_t **argv)
{
    static wchar_t top[LONGEST_PATH];
    if (!GetModuleFileNameW(NULL, top, LONGEST_PATH))
        return fail();
    *wcsrchr(top, L'\\') = 0;
#ifdef CONSOLE
    *wcsrchr(top, L'\\') = 0;
#endif
    wchar_t *runtime = joined(top, L"\\@RUNTIME@");
    SetDllDirectoryW(runtime);
    HMODULE python = LoadLibraryExW(joined(runtime, L"\\@PYTHON@.dll"), NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!python)
        return fail();

    wchar_t **words = calloc(argc + 4, sizeof *words);
    words[0] = argv[0];
    words[1] = L"-I";
    words[2] = L"-B";
    words[3] = joined(runtime, L"\\start.py");
    for (int each = 1; each < argc; each++)
        words[3 + each] = argv[each];
    return ((int (*)(int, wchar_t **))GetProcAddress(python, "Py_Main"))(argc + 3, words);
}
