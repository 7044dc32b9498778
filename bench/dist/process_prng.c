// Stands in for bcryptprimitives.dll, which Rust's standard library needs and Wine 8 lacks.
// It goes into the checks' Wine prefix only.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}
