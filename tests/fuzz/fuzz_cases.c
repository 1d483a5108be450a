// Any text, as a file of cases for `grade`.
#include "base/file.h"
#include "fuzz.h"
#include "grade/cases.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_file_log log = {.only_given = true};
    bs_diagnostics diagnostics = {.files = &log};
    bs_cases cases = {0};
    bs_buffer *text = bs_files_add(&log.given, "fuzz.cases");
    bs_buffer_printf(text, "blitsmith cases 1\n");
    bs_buffer_add(text, data, size);
    bs_read_cases("fuzz.cases", &cases, &diagnostics);
    bs_cases_free(&cases);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&log);
    return 0;
}
