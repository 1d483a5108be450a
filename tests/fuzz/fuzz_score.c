// Any text, as a score, and through each target's converter.
#include "fuzz.h"
#include "targets/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_buffer text = {0};
    bs_score score = {0};
    bs_settings settings = {0};
    bs_files files = {0};
    bs_diagnostics diagnostics = {0};
    bs_buffer_printf(&text, "sound s voice saw ");
    bs_buffer_add(&text, data, size);
    bs_settings_set(&settings, "output", "unwritten");
    if (bs_tidy_text("fuzz", &text, &diagnostics) &&
        bs_parse_score("fuzz", bs_buffer_text(&text), &score, &diagnostics))
        for (const bs_target *const *target = bs_targets; *target; target++)
            (*target)->convert_score(&score, &settings, &files, &diagnostics);
    bs_files_free(&files);
    bs_settings_free(&settings);
    bs_score_free(&score);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&text);
    return 0;
}
