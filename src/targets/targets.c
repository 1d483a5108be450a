#include "targets/target.h"

#include "base/text.h"
#include "folders.h"

// The build defines BS_TARGETS from the folders here.
#define DECLARE(name) extern const bs_target bs_##name##_target;
#define LIST(name) &bs_##name##_target,
BS_TARGETS(DECLARE)
const bs_target *const bs_targets[] = {BS_TARGETS(LIST) NULL};

const bs_target *bs_choose_target(const bs_settings *settings, bs_diagnostics *diagnostics) {
    const char *name = bs_setting(settings, "target");
    for (const bs_target *const *each = bs_targets; *each && name; each++)
        if (bs_equal_ignoring_case(name, (*each)->name))
            return *each;
    bs_buffer names = {0};
    for (const bs_target *const *each = bs_targets; *each; each++)
        bs_buffer_printf(&names, "%s%s", names.size ? ", " : "", (*each)->name);
    if (name)
        bs_report(diagnostics, BS_BAD_USAGE, "there is no target \"%s\". Choose from: %s.", name,
                  bs_buffer_text(&names));
    else
        bs_report(diagnostics, BS_BAD_USAGE, "name the machine with -t: %s.", bs_buffer_text(&names));
    bs_buffer_free(&names);
    return NULL;
}

void bs_result_free(bs_result *result) {
    free(result->routines.at);
    free(result->palette.at);
    free(result->fast_memory.claims.at);
    BS_EACH(bs_trace, trace, result->traces)
        bs_trace_free(trace);
    free(result->traces.at);
    BS_EACH(bs_level_costs, level, result->levels)
        bs_level_costs_free(level);
    free(result->levels.at);
    bs_strings_free(&result->strings);
    bs_picture_free(&result->preview);
    bs_files_free(&result->files);
    *result = (bs_result){0};
}
