#include "fuzz.h"

#include "project/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // With a sound beginning, so that the later checks are reached.
    char *text = bs_format("%s%.*s", size % 2 ? "" : "[game]\nformat=1\ntarget=iigs\nsources=a\n", (int)size,
                           (const char *)data);
    bs_manifest manifest = {0};
    bs_diagnostics diagnostics = {0};
    bs_settings options = {0};
    if (bs_parse_manifest("fuzz", text, &manifest, &diagnostics))
        BS_EACH(const bs_section, section, manifest.sections)
            bs_add_listed_options(section, &options);
    bs_settings_free(&options);
    bs_manifest_free(&manifest);
    bs_diagnostics_free(&diagnostics);
    free(text);
    return 0;
}
