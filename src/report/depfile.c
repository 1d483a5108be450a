#include "report/depfile.h"

// In a target a % would make a pattern rule. In a prerequisite it means itself, and Make keeps a backslash.
#define SPECIAL_IN_PREREQUISITES " #:*?["
#define SPECIAL_IN_TARGETS SPECIAL_IN_PREREQUISITES "%"

static bool add_name(const char *path, const char *special, bs_buffer *out, bs_diagnostics *diagnostics) {
    if (strpbrk(path, "\n\r\t;=|\\"))
        return bs_bad_input(
            diagnostics,
            "%s: Make cannot name a file that has a line break, a tab or one of ;=|\\ in its name. "
            "Rename it, or drop --depfile.",
            path);
    for (; *path; path++)
        bs_buffer_printf(out, "%s%c", *path == '$' ? "$" : strchr(special, *path) ? "\\" : "", *path);
    return true;
}

bool bs_report_dependencies(const char *output, const bs_strings *inputs, bs_buffer *out,
                            bs_diagnostics *diagnostics) {
    bool good = add_name(output, SPECIAL_IN_TARGETS, out, diagnostics);
    bs_buffer_printf(out, ":");
    BS_EACH(char *, input, *inputs) {
        bs_buffer_printf(out, " ");
        good = good && add_name(*input, SPECIAL_IN_PREREQUISITES, out, diagnostics);
    }
    bs_buffer_printf(out, "\n");
    BS_EACH(char *, input, *inputs) {
        good = good && add_name(*input, SPECIAL_IN_TARGETS, out, diagnostics);
        bs_buffer_printf(out, ":\n");
    }
    return good;
}
