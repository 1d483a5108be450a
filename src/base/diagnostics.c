#include "base/diagnostics.h"

void bs_report(bs_diagnostics *diagnostics, bs_status status, const char *format, ...) {
    if (diagnostics->status != BS_OK)
        return;
    va_list arguments;
    va_start(arguments, format);
    diagnostics->status = status;
    diagnostics->error = bs_vformat(format, arguments);
    va_end(arguments);
}

void bs_diagnostics_free(bs_diagnostics *diagnostics) {
    free(diagnostics->error);
    bs_strings_free(&diagnostics->warnings);
    bs_strings_free(&diagnostics->earlier_errors);
    *diagnostics = (bs_diagnostics){0};
}
